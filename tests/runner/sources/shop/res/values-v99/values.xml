<resources>
    <string name="level">99</string>
</resources>
