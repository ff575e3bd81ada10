/* The app has this only for 32-bit ARM, which dalvik-run does not run. */
int Java_notes_Vault_key(void) { return 5; }
