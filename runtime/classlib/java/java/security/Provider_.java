package java.security;

import dalvik.run.crypto.AndroidNames;

abstract class Provider_ {
    public Provider.Service getService(String type, String algorithm) {
        Provider self = (Provider) (Object) this;
        Provider.Service known = original$getService(type, algorithm);
        return known == null && AndroidNames.isOfLibrary(self) ? AndroidNames.service(self, type, algorithm) : known;
    }

    private native Provider.Service original$getService(String type, String algorithm);
}
