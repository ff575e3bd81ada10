package com.sun.org.apache.xerces.internal.dom;

import dalvik.run.Android;
import java.util.List;
import org.w3c.dom.Node;

class NamedNodeMapImpl_ {
    protected List<Node> nodes;

    /** The name's index, or the complement of where it would go. Android keeps attributes in the order that they came. */
    protected int findNamePoint(String name, int start) {
        if (!Android.ENABLED || nodes == null) {
            return original$findNamePoint(name, start);
        }
        for (int i = start; i < nodes.size(); i++) {
            if (name.equals(nodes.get(i).getNodeName())) {
                return i;
            }
        }
        return ~nodes.size();
    }

    private native int original$findNamePoint(String name, int start);
}
