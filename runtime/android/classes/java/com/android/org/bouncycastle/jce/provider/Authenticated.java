package com.android.org.bouncycastle.jce.provider;

import java.io.ByteArrayOutputStream;

/** A flow that ends its messages with a tag. */
interface Authenticated {
    /** Gathers the data that the tag covers besides the message. */
    ByteArrayOutputStream associated();

    int tagLength();
}
