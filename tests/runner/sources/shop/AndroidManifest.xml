<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="test.shop"
    android:versionCode="12" android:versionName="@string/version">
    <uses-sdk android:minSdkVersion="26" android:targetSdkVersion="33" />
    <uses-permission android:name="android.permission.ACCESS_NETWORK_STATE" />
    <uses-permission android:name="android.permission.CAMERA" />
    <uses-permission android:name="android.permission.VIBRATE" android:maxSdkVersion="28" />
    <uses-permission android:name="test.shop.OWN" />
    <permission android:name="test.shop.OWN" android:protectionLevel="signature" />
    <application android:name="shop.Shell" android:label="@string/title" android:theme="@style/Dark">
        <meta-data android:name="key" android:value="@string/greeting" />
        <meta-data android:name="rate" android:value="1.5" />
        <meta-data android:name="table" android:resource="@xml/table" />
        <activity android:name=".Front">
            <intent-filter>
                <action android:name="android.intent.action.MAIN" />
                <category android:name="android.intent.category.LAUNCHER" />
            </intent-filter>
            <intent-filter>
                <action android:name="android.intent.action.VIEW" />
                <category android:name="android.intent.category.DEFAULT" />
                <data android:scheme="https" android:host="shop.test" android:pathPrefix="/item" />
            </intent-filter>
        </activity>
        <activity android:name="Hidden" android:enabled="false" android:process=":other" />
        <service android:name="shop.Parts$Till" />
        <receiver android:name="shop.Parts$Bell">
            <intent-filter android:priority="5">
                <action android:name="shop.RING" />
            </intent-filter>
        </receiver>
        <provider android:name="shop.Parts$Stock" android:authorities="test.shop.stock;test.shop.old" />
    </application>
</manifest>
