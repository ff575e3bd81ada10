<selector xmlns:android="http://schemas.android.com/apk/res/android">
    <item android:state_enabled="false" android:color="?attr/ink" android:alpha="0.5" />
    <item android:color="@color/paper" />
</selector>
