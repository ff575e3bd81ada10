<table xmlns:android="http://schemas.android.com/apk/res/android">
    <row id="7" android:label="@string/title">text</row>
</table>
