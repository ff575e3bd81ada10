<resources>
    <string name="density">high</string>
</resources>
