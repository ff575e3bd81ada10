<resources>
    <string name="greeting">hei</string>
</resources>
