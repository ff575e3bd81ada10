package dalvik.run.app;

/** The attributes of a manifest that are read. Android knows them by number, so obfuscators can rename them. */
enum ManifestKey {
    allowBackup(0x280), allowClearUserData(0x005), appCategory(0x545), appComponentFactory(0x57a), authorities(0x018),
    backupAgent(0x27f), banner(0x3f2), compileSdkVersion(0x572), compileSdkVersionCodename(0x573), configChanges(0x01f),
    debuggable(0x00f), description(0x020), directBootAware(0x505), enabled(0x00e), exported(0x010),
    extractNativeLibs(0x4ea), foregroundServiceType(0x599), glEsVersion(0x281), grantUriPermissions(0x01b),
    hardwareAccelerated(0x2d3), hasCode(0x00c), host(0x028), icon(0x002), initOrder(0x01a), installLocation(0x2b7),
    label(0x001), largeHeap(0x35a), launchMode(0x01d), logo(0x2be), maxSdkVersion(0x271), mimeType(0x026),
    minSdkVersion(0x20c), multiprocess(0x013), name(0x003), networkSecurityConfig(0x527), parentActivityName(0x3a7),
    path(0x02a), pathPattern(0x02c), pathPrefix(0x02b), pathSuffix(0x61e), permission(0x006), permissionGroup(0x00a),
    port(0x029), priority(0x01c), process(0x011), protectionLevel(0x009), readPermission(0x007), required(0x28e),
    resource(0x025), scheme(0x027), screenOrientation(0x01e), sharedUserId(0x00b), ssp(0x3e3), sspPattern(0x3e5),
    sspPrefix(0x3e4), supportsRtl(0x3af), targetActivity(0x202), targetPackage(0x021), targetProcesses(0x541),
    targetSdkVersion(0x270), taskAffinity(0x012), testOnly(0x272), theme(0x000), usesCleartextTraffic(0x4ec),
    value(0x024), versionCode(0x21b), versionCodeMajor(0x576), versionName(0x21c), windowSoftInputMode(0x22b),
    writePermission(0x008);

    final int id;

    ManifestKey(int entry) {
        id = 0x01010000 | entry;
    }
}
