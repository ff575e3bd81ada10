<resources>
    <string name="shape">tablet</string>
</resources>
