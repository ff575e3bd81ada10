package dalvik.run;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * In an overlay class, marks a field, native method or constructor that goes into the target, as a new member
 * or in place of an old one. Without it, such a declaration only names a member that the target has.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Define {}
