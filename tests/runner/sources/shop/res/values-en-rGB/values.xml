<resources>
    <string name="greeting">good day</string>
</resources>
