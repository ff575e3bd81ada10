<resources>
    <string name="shape">dark</string>
</resources>
