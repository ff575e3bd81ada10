package android.os;

import android.util.Log;
import dalvik.run.Missing;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * Policies are kept and given back, but no violation is looked for. A policy under which one would end the app is
 * reported as missing.
 */
public final class StrictMode {
    private static final ThreadLocal<ThreadPolicy> THREAD_POLICY = ThreadLocal.withInitial(() -> ThreadPolicy.LAX);
    private static volatile VmPolicy vmPolicy = VmPolicy.LAX;

    private StrictMode() {}

    private static void noteIfFatal(Set<String> rules) {
        if (rules.stream().anyMatch(rule -> rule.startsWith("penaltyDeath"))) {
            Missing.note("android.os.StrictMode's penalty of death");
        }
    }

    public static ThreadPolicy getThreadPolicy() {
        return THREAD_POLICY.get();
    }

    public static void setThreadPolicy(ThreadPolicy policy) {
        noteIfFatal(policy.rules);
        THREAD_POLICY.set(policy);
    }

    public static VmPolicy getVmPolicy() {
        return vmPolicy;
    }

    public static void setVmPolicy(VmPolicy policy) {
        noteIfFatal(policy.rules);
        vmPolicy = policy;
    }

    public static ThreadPolicy allowThreadDiskReads() {
        return relax(ThreadPolicy.Builder::permitDiskReads);
    }

    public static ThreadPolicy allowThreadDiskWrites() {
        return relax(policy -> policy.permitDiskReads().permitDiskWrites());
    }

    private static ThreadPolicy relax(UnaryOperator<ThreadPolicy.Builder> change) {
        ThreadPolicy old = getThreadPolicy();
        THREAD_POLICY.set(change.apply(new ThreadPolicy.Builder(old)).build());
        return old;
    }

    public static void enableDefaults() {
        setThreadPolicy(new ThreadPolicy.Builder().detectAll().penaltyLog().build());
        setVmPolicy(new VmPolicy.Builder().detectAll().penaltyLog().build());
    }

    public static void noteSlowCall(String name) {
        Set<String> rules = getThreadPolicy().rules;
        if (rules.contains("detectAll") || rules.contains("detectCustomSlowCalls")) {
            Log.d("StrictMode", "StrictMode policy violation: " + name);
        }
    }

    public static final class ThreadPolicy {
        public static final ThreadPolicy LAX = new ThreadPolicy(Set.of());

        private final Set<String> rules;

        private ThreadPolicy(Set<String> rules) {
            this.rules = Set.copyOf(rules);
        }

        @Override
        public String toString() {
            return "[StrictMode.ThreadPolicy; " + new TreeSet<>(rules) + "]";
        }

        public static final class Builder {
            private final Set<String> rules = new HashSet<>();

            public Builder() {}

            public Builder(ThreadPolicy base) {
                rules.addAll(base.rules);
            }

            private Builder with(String rule) {
                rules.add(rule);
                return this;
            }

            public Builder permitAll() {
                rules.removeIf(rule -> rule.startsWith("detect"));
                return this;
            }

            public Builder detectAll() {
                return with("detectAll");
            }

            public Builder detectNetwork() {
                return with("detectNetwork");
            }

            public Builder permitNetwork() {
                rules.remove("detectNetwork");
                return this;
            }

            public Builder detectDiskReads() {
                return with("detectDiskReads");
            }

            public Builder permitDiskReads() {
                rules.remove("detectDiskReads");
                return this;
            }

            public Builder detectCustomSlowCalls() {
                return with("detectCustomSlowCalls");
            }

            public Builder permitCustomSlowCalls() {
                rules.remove("detectCustomSlowCalls");
                return this;
            }

            public Builder permitResourceMismatches() {
                rules.remove("detectResourceMismatches");
                return this;
            }

            public Builder detectUnbufferedIo() {
                return with("detectUnbufferedIo");
            }

            public Builder permitUnbufferedIo() {
                rules.remove("detectUnbufferedIo");
                return this;
            }

            public Builder detectResourceMismatches() {
                return with("detectResourceMismatches");
            }

            public Builder detectDiskWrites() {
                return with("detectDiskWrites");
            }

            public Builder permitDiskWrites() {
                rules.remove("detectDiskWrites");
                return this;
            }

            public Builder detectExplicitGc() {
                return with("detectExplicitGc");
            }

            public Builder permitExplicitGc() {
                rules.remove("detectExplicitGc");
                return this;
            }

            public Builder penaltyDialog() {
                return with("penaltyDialog");
            }

            public Builder penaltyDeath() {
                return with("penaltyDeath");
            }

            public Builder penaltyDeathOnNetwork() {
                return with("penaltyDeathOnNetwork");
            }

            public Builder penaltyFlashScreen() {
                return with("penaltyFlashScreen");
            }

            public Builder penaltyLog() {
                return with("penaltyLog");
            }

            public Builder penaltyDropBox() {
                return with("penaltyDropBox");
            }

            public ThreadPolicy build() {
                return new ThreadPolicy(rules);
            }
        }
    }

    public static final class VmPolicy {
        public static final VmPolicy LAX = new VmPolicy(Set.of());

        private final Set<String> rules;

        private VmPolicy(Set<String> rules) {
            this.rules = Set.copyOf(rules);
        }

        @Override
        public String toString() {
            return "[StrictMode.VmPolicy; " + new TreeSet<>(rules) + "]";
        }

        public static final class Builder {
            private final Set<String> rules = new HashSet<>();

            public Builder() {}

            public Builder(VmPolicy base) {
                rules.addAll(base.rules);
            }

            private Builder with(String rule) {
                rules.add(rule);
                return this;
            }

            public Builder detectActivityLeaks() {
                return with("detectActivityLeaks");
            }

            public Builder detectNonSdkApiUsage() {
                return with("detectNonSdkApiUsage");
            }

            public Builder permitNonSdkApiUsage() {
                rules.remove("detectNonSdkApiUsage");
                return this;
            }

            public Builder detectAll() {
                return with("detectAll");
            }

            public Builder detectLeakedSqlLiteObjects() {
                return with("detectLeakedSqlLiteObjects");
            }

            public Builder detectLeakedClosableObjects() {
                return with("detectLeakedClosableObjects");
            }

            public Builder detectLeakedRegistrationObjects() {
                return with("detectLeakedRegistrationObjects");
            }

            public Builder detectFileUriExposure() {
                return with("detectFileUriExposure");
            }

            public Builder detectCleartextNetwork() {
                return with("detectCleartextNetwork");
            }

            public Builder detectContentUriWithoutPermission() {
                return with("detectContentUriWithoutPermission");
            }

            public Builder detectUntaggedSockets() {
                return with("detectUntaggedSockets");
            }

            public Builder detectImplicitDirectBoot() {
                return with("detectImplicitDirectBoot");
            }

            public Builder detectCredentialProtectedWhileLocked() {
                return with("detectCredentialProtectedWhileLocked");
            }

            public Builder detectIncorrectContextUse() {
                return with("detectIncorrectContextUse");
            }

            public Builder detectUnsafeIntentLaunch() {
                return with("detectUnsafeIntentLaunch");
            }

            public Builder permitUnsafeIntentLaunch() {
                rules.remove("detectUnsafeIntentLaunch");
                return this;
            }

            public Builder penaltyDeath() {
                return with("penaltyDeath");
            }

            public Builder penaltyDeathOnCleartextNetwork() {
                return with("penaltyDeathOnCleartextNetwork");
            }

            public Builder penaltyDeathOnFileUriExposure() {
                return with("penaltyDeathOnFileUriExposure");
            }

            public Builder penaltyLog() {
                return with("penaltyLog");
            }

            public Builder penaltyDropBox() {
                return with("penaltyDropBox");
            }

            public VmPolicy build() {
                return new VmPolicy(rules);
            }
        }
    }
}
