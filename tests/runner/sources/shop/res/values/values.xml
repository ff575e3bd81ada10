<resources>
    <string name="version">1.2</string>
    <string name="title">Shop</string>
    <string name="greeting">hello</string>
    <string name="alias">@string/greeting</string>
    <string name="styled">a <b>bold</b> word</string>
    <string name="cycle">@string/cycle_back</string>
    <string name="cycle_back">@string/cycle</string>
    <string name="cancel">@android:string/cancel</string>
    <string name="shape">tall</string>
    <string name="level">any</string>
    <string name="density">default</string>
    <plurals name="items">
        <item quantity="one">%d item</item>
        <item quantity="other">%d items</item>
    </plurals>
    <integer-array name="sizes"><item>3</item><item>@integer/most</item></integer-array>
    <array name="mixed"><item>@color/paper</item><item>2dp</item><item>text</item></array>
    <integer name="most">40</integer>
    <dimen name="gap">10dp</dimen>
    <fraction name="share">25%</fraction>
    <color name="paper">@android:color/white</color>
    <attr name="ink" format="color" />
    <attr name="border" format="color" />
    <attr name="unset" format="color" />
    <style name="Base" parent=""><item name="ink">#112233</item><item name="border">?attr/ink</item></style>
    <style name="Dark" parent="Base"><item name="ink">#445566</item></style>
</resources>
