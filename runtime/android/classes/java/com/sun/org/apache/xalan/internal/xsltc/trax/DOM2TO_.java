package com.sun.org.apache.xalan.internal.xsltc.trax;

import dalvik.run.Android;
import org.w3c.dom.Document;

class DOM2TO_ {
    /** Android takes nothing for the XML declaration from the document, and so writes no {@code standalone="no"}. */
    private void setDocumentInfo(Document document) {
        if (!Android.ENABLED) {
            original$setDocumentInfo(document);
        }
    }

    private native void original$setDocumentInfo(Document document);
}
