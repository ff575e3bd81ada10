package java.lang.reflect;

import dalvik.run.Android;
import dalvik.run.Deputies;
import dalvik.run.Sandbox;
import dalvik.run.libcore.ArtWording;

class AccessibleObject_ {
    /** With no modules everything opens, as on Android; in the sandbox, only what the library offers anyway. */
    private boolean checkCanSetAccessible(Class<?> caller, Class<?> declaring, boolean throwIfDenied) {
        if (Sandbox.guards(declaring, caller) && !Sandbox.opens((Member) (Object) this)) {
            int modifiers = ((Member) (Object) this).getModifiers();
            boolean unlocksWriting = (Object) this instanceof Field && (modifiers & (Modifier.FINAL | Modifier.STATIC)) == Modifier.FINAL;
            if (!Modifier.isPublic(modifiers & declaring.getModifiers()) || unlocksWriting) {
                if (throwIfDenied) {
                    throw Sandbox.denial(this);
                }
                return false;
            }
            Sandbox.requireOffered(declaring);
        } else if (Sandbox.ENABLED) {
            Deputies.check(caller, (Member) (Object) this, true);
        }
        return true;
    }

    private boolean slowVerifyAccess(Class<?> caller, Class<?> declaring, Class<?> receiver, int modifiers) {
        if (Sandbox.ENABLED) {
            Deputies.check(caller, (Member) (Object) this, false);
        }
        return original$slowVerifyAccess(caller, declaring, receiver, modifiers);
    }

    final void checkAccess(Class<?> caller, Class<?> declaring, Class<?> receiver, int modifiers) throws IllegalAccessException {
        if (verifyAccess(caller, declaring, receiver, modifiers)) {
            return;
        }
        if (Android.ENABLED && caller != null) {
            throw new IllegalAccessException(ArtWording.refusal(caller, (Member) (Object) this));
        }
        original$checkAccess(caller, declaring, receiver, modifiers);
    }

    final native boolean verifyAccess(Class<?> caller, Class<?> declaring, Class<?> receiver, int modifiers);

    private native void original$checkAccess(Class<?> caller, Class<?> declaring, Class<?> receiver, int modifiers)
            throws IllegalAccessException;

    private native boolean original$slowVerifyAccess(Class<?> caller, Class<?> declaring, Class<?> receiver, int modifiers);
}
