package com.sun.management;

import com.sun.management.internal.GcInfoBuilder;
import java.lang.management.MemoryUsage;

/** Names the private constructor for the rest of the overlay. */
public class GcInfo_ {
    public GcInfo_(GcInfoBuilder builder, long number, long start, long end, MemoryUsage[] before, MemoryUsage[] after, Object[] extras) {}
}
