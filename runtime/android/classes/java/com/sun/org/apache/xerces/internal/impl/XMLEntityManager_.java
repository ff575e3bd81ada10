package com.sun.org.apache.xerces.internal.impl;

import com.sun.org.apache.xerces.internal.xni.XMLResourceIdentifier;
import com.sun.org.apache.xerces.internal.xni.parser.XMLInputSource;
import com.sun.xml.internal.stream.StaxXMLInputSource;
import dalvik.run.Android;
import java.io.IOException;
import java.io.StringReader;

class XMLEntityManager_ {
    /** Android's parsers fetch no external DTD or entity by themselves. */
    public StaxXMLInputSource resolveEntityAsPerStax(XMLResourceIdentifier entity) throws IOException {
        StaxXMLInputSource source = original$resolveEntityAsPerStax(entity);
        XMLInputSource input = Android.ENABLED && source != null ? source.getXMLInputSource() : null;
        if (input != null && input.getByteStream() == null && input.getCharacterStream() == null) {
            input.setCharacterStream(new StringReader(""));
        }
        return source;
    }

    private native StaxXMLInputSource original$resolveEntityAsPerStax(XMLResourceIdentifier entity) throws IOException;
}
