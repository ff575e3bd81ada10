<resources>
    <plurals name="items">
        <item quantity="one">one</item>
        <item quantity="few">few</item>
        <item quantity="many">many</item>
        <item quantity="other">other</item>
    </plurals>
</resources>
