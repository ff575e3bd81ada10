<resources>
    <string name="density">higher</string>
</resources>
