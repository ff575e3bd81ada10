package android.accounts;

import android.content.Context;
import android.os.Bundle;
import java.util.LinkedHashMap;
import java.util.Map;

/** The phone has no accounts but those that the app adds. */
public class AccountManager {
    private record Details(String password, Bundle userData) {}

    private final Map<Account, Details> accounts = new LinkedHashMap<>();

    AccountManager() {}

    public static AccountManager get(Context context) {
        if (context == null) {
            throw new IllegalArgumentException("context is null");
        }
        return context.getSystemService(AccountManager.class);
    }

    public Account[] getAccounts() {
        return getAccountsByType(null);
    }

    public synchronized Account[] getAccountsByType(String type) {
        return accounts.keySet().stream().filter(account -> type == null || type.equals(account.type))
                .toArray(Account[]::new);
    }

    public synchronized boolean addAccountExplicitly(Account account, String password, Bundle userData) {
        return accounts.putIfAbsent(
                account, new Details(password, userData == null ? new Bundle() : new Bundle(userData))) == null;
    }

    public synchronized boolean removeAccountExplicitly(Account account) {
        return accounts.remove(account) != null;
    }

    public synchronized String getPassword(Account account) {
        return accounts.containsKey(account) ? accounts.get(account).password : null;
    }

    public synchronized String getUserData(Account account, String key) {
        return accounts.containsKey(account) ? accounts.get(account).userData.getString(key) : null;
    }

    public synchronized void setUserData(Account account, String key, String value) {
        if (accounts.containsKey(account)) {
            accounts.get(account).userData.putString(key, value);
        }
    }
}
