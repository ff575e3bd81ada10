<resources>
    <string name="level">26</string>
</resources>
