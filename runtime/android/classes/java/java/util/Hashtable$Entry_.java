package java.util;

/** Only names the class, for the patch of its table. */
final class Hashtable$Entry_ {}
