import java.io.*;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;

/** Junk in an attribute that only reflection reads is an error only to the call that reads it. */
public class JunkAttributes extends ClassLoader {
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Mark {
        int value() default 0;
    }

    enum Place { CLASS, FIELD, METHOD, COMPONENT }

    static final List<String> TEXTS = List.of(
            "Made", "java/lang/Object", "run", "(I)I", "Code", "I", "LJunkAttributes$Mark;", "value", "LNowhere;", "a.b;c", "Record");
    static final int RUN = 3, PROTO = 4, CODE = 5, INT = 6, MARK = 7, VALUE = 8, NOWHERE = 9, NO_NAME = 10, RECORD = 11;
    static final int ATTRIBUTE = 12, MADE = 13, OBJECT = 14, SEVEN = 15, FIELD_TYPE = 16, RECORD_CLASS = 18, NONE = 999;

    /** An integer takes two bytes, and a character one. */
    static byte[] bytes(Object... parts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        for (Object part : parts) {
            if (part instanceof Integer word) out.writeShort(word);
            else if (part instanceof Character tag) out.write(tag);
            else if (part instanceof String text) out.writeUTF(text);
            else out.write((byte[]) part);
        }
        return bytes.toByteArray();
    }

    static byte[] attribute(int name, byte[] body) throws IOException {
        return bytes(name, 0, body.length, body);
    }

    /** A class with the field {@code value}, and a method {@code run} that returns its argument. */
    static byte[] classFile(int version, Place place, String name, byte[] body) throws IOException {
        byte[] file = bytes(0xcafe, 0xbabe, 0, version, RECORD_CLASS + 1), junk = attribute(ATTRIBUTE, body);
        for (String text : TEXTS) file = bytes(file, '\1', text);
        file = bytes(file, '\1', name, '\7', 1, '\7', 2, '\3', 0, 7, '\14', VALUE, INT, '\1', "java/lang/Record", '\7', 17);
        file = bytes(file, 0x31, MADE, place == Place.COMPONENT ? RECORD_CLASS : OBJECT, 0);
        file = bytes(file, 1, 0x11, VALUE, INT, place == Place.FIELD ? bytes(1, junk) : bytes(0));
        byte[] code = attribute(CODE, bytes(1, 1, 0, 2, 0x1aac, 0, 0));
        file = bytes(file, 1, 9, RUN, PROTO, place == Place.METHOD ? bytes(2, code, junk) : bytes(1, code));
        return switch (place) {
            case CLASS -> bytes(file, 1, junk);
            case COMPONENT -> bytes(file, 1, attribute(RECORD, bytes(1, VALUE, INT, 1, junk)));
            default -> bytes(file, 0);
        };
    }

    static String outcome(Callable<Object> question) {
        try {
            return Arrays.deepToString(new Object[] {question.call()});
        } catch (Throwable thrown) {
            return thrown.getClass().getSimpleName();
        }
    }

    static void attempt(String what, int version, Place place, String name, Object... body) throws Exception {
        byte[] file = classFile(version, place, name, bytes(body));
        Class<?> made;
        try {
            made = new JunkAttributes().defineClass("Made", file, 0, file.length);
        } catch (ClassFormatError refused) {
            System.out.println(what + ": refused");
            return;
        }
        Method run = made.getMethod("run", int.class);
        Callable<Object> question = switch (name) {
            case "RuntimeVisibleAnnotations" -> switch (place) {
                case CLASS -> made::getAnnotations;
                case FIELD -> made.getField("value")::getAnnotations;
                case METHOD -> run::getAnnotations;
                case COMPONENT -> made.getRecordComponents()[0]::getAnnotations;
            };
            case "RuntimeVisibleParameterAnnotations" -> run::getParameterAnnotations;
            case "AnnotationDefault" -> run::getDefaultValue;
            case "MethodParameters" -> run::getParameters;
            case "NestHost", "NestMembers" -> made::getNestMembers;
            case "PermittedSubclasses" -> made::isSealed;
            case "Record" -> made::isRecord;
            default -> run::getGenericReturnType;
        };
        System.out.println(what + ": " + run.invoke(null, 5) + " " + outcome(question));
    }

    public static void main(String[] args) throws Exception {
        String visible = "RuntimeVisibleAnnotations", parameters = "RuntimeVisibleParameterAnnotations";
        byte[] mark = bytes(MARK, 1, VALUE, 'I', SEVEN), deep = bytes('I', SEVEN);
        for (int depth = 0; depth < 100; depth++) deep = bytes('[', 1, deep);
        for (Place place : Place.values()) {
            attempt(place + " sound", 61, place, visible, 1, mark);
            attempt(place + " cut short", 61, place, visible, 2, mark);
            attempt(place + " junk in a missing type", 61, place, visible, 2, NOWHERE, 1, NONE, 's', NONE, mark);
        }
        attempt("empty", 61, Place.METHOD, visible);
        attempt("bytes left over", 61, Place.METHOD, visible, 1, mark, 1, 2);
        attempt("type out of range", 61, Place.METHOD, visible, 1, NONE, 0);
        attempt("type is no descriptor", 61, Place.METHOD, visible, 1, RUN, 0);
        attempt("twice", 61, Place.METHOD, visible, 2, mark, mark);
        attempt("element twice", 61, Place.METHOD, visible, 1, MARK, 2, VALUE, 's', RUN, VALUE, 'I', SEVEN);
        attempt("element has no name", 61, Place.METHOD, visible, 1, MARK, 2, NO_NAME, 'I', SEVEN, VALUE, 'I', SEVEN);
        attempt("value of the wrong kind", 61, Place.METHOD, visible, 1, MARK, 1, VALUE, 'I', RUN);
        attempt("no such tag", 61, Place.METHOD, visible, 1, MARK, 1, VALUE, '?', SEVEN);
        attempt("nested deeply", 61, Place.METHOD, visible, 2, NOWHERE, 1, VALUE, deep, mark);

        attempt("parameters sound", 61, Place.METHOD, parameters, '\1', 1, mark);
        attempt("parameters cut short", 61, Place.METHOD, parameters, '\1', 1);
        attempt("too many parameters", 61, Place.METHOD, parameters, '\2', 1, mark, 0);
        attempt("junk beside a parameter's", 61, Place.METHOD, parameters, '\1', 2, NOWHERE, 1, NONE, 'e', NONE, NONE, mark);
        attempt("default sound", 61, Place.METHOD, "AnnotationDefault", 'I', SEVEN);
        attempt("default has no such tag", 61, Place.METHOD, "AnnotationDefault", '?', SEVEN);
        attempt("name sound", 61, Place.METHOD, "MethodParameters", '\1', VALUE, 0);
        attempt("name is a class", 61, Place.METHOD, "MethodParameters", '\1', MADE, 0);
        attempt("name is out of range", 61, Place.METHOD, "MethodParameters", '\1', NONE, 0);
        attempt("name is no name", 61, Place.METHOD, "MethodParameters", '\1', NO_NAME, 0);
        attempt("too many names", 61, Place.METHOD, "MethodParameters", '\2', VALUE, 0, RUN, 0);
        attempt("names cut short", 61, Place.METHOD, "MethodParameters", '\2', VALUE, 0);
        attempt("signature is none", 61, Place.METHOD, "Signature", RUN);
        attempt("signature is out of range", 61, Place.METHOD, "Signature", NONE);
        attempt("enclosing method is a field", 61, Place.CLASS, "EnclosingMethod", OBJECT, FIELD_TYPE);
        for (String ignored : List.of("RuntimeInvisibleAnnotations", "RuntimeVisibleTypeAnnotations", "SourceDebugExtension", "Module")) {
            attempt(ignored, 61, Place.CLASS, ignored, NONE, '?');
        }

        attempt("old signature", 48, Place.METHOD, "Signature", NONE);
        attempt("old annotations", 48, Place.METHOD, visible, 1, mark);
        attempt("old enclosing method", 48, Place.CLASS, "EnclosingMethod", NONE);
        attempt("old bootstrap methods", 50, Place.CLASS, "BootstrapMethods", NONE);
        attempt("old nest host", 54, Place.CLASS, "NestHost", NONE);
        attempt("old nest members", 54, Place.CLASS, "NestMembers", NONE);
        attempt("old record", 59, Place.CLASS, "Record", NONE);
        attempt("old permitted subclasses", 60, Place.CLASS, "PermittedSubclasses", NONE);
    }
}
