package java.io;

import dalvik.run.Define;

class InvalidClassException_ extends ObjectStreamException_ {
    public String classname;

    @Define
    public InvalidClassException_(String message, Throwable cause) {
        super(message, cause);
    }

    @Define
    public InvalidClassException_(String className, String message, Throwable cause) {
        super(message, cause);
        classname = className;
    }
}
