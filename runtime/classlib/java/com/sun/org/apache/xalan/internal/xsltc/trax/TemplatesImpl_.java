package com.sun.org.apache.xalan.internal.xsltc.trax;

import java.lang.module.ModuleDescriptor;

final class TemplatesImpl_ {
    /** A compiled stylesheet needs no module of its own to be let into the library's packages. */
    private Module createModule(ModuleDescriptor descriptor, ClassLoader loader) {
        return loader.getUnnamedModule();
    }
}
