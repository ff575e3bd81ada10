package java.lang;

import dalvik.run.Sandbox;
import java.security.Permission;

/**
 * The VM keeps no protection domains on its stacks, so no policy can be enforced. A manager that gives its own answers
 * needs none, and build tools install one to trap {@code System.exit}.
 */
public class SecurityManager_ {
    public void checkPermission(Permission permission) {
        throw noPolicy();
    }

    public void checkPermission(Permission permission, Object context) {
        throw noPolicy();
    }

    static void requireInstallable(SecurityManager manager) {
        if (Sandbox.ENABLED) {
            throw new UnsupportedOperationException("no security manager can be installed in the sandbox");
        }
        try {
            if (manager.getClass().getMethod("checkPermission", Permission.class).getDeclaringClass() == SecurityManager.class) {
                throw noPolicy();
            }
        } catch (NoSuchMethodException impossible) {
            throw new InternalError(impossible);
        }
    }

    private static UnsupportedOperationException noPolicy() {
        return new UnsupportedOperationException("dalvik-run has no security policy: a security manager must answer checkPermission itself");
    }
}
