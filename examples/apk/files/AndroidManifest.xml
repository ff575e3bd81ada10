<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.notes" android:versionCode="7">
    <application>
        <activity android:name="notes.MainActivity"/>
    </application>
</manifest>
