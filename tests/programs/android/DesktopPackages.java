// options: --android --sandbox
import java.io.*;
import java.security.*;

/** What no device has is absent, and an app may bring its own. */
public class DesktopPackages extends ClassLoader {
    public static void main(String[] args) throws Exception {
        String[] names = {"java.lang.management.ManagementFactory", "javax.naming.Name", "java.awt.Color", "java.util.prefs.Preferences"};
        for (String name : names) {
            try {
                System.out.println(Class.forName(name));
            } catch (ClassNotFoundException e) {
                System.out.println("no " + name);
            }
        }
        System.out.println(new DesktopPackages().define("javax/naming/Name"));
        for (Provider provider : Security.getProviders()) provider.getServices();
        System.out.println(java.beans.Introspector.getBeanInfo(StringWriter.class).getPropertyDescriptors().length);
    }

    Class<?> define(String name) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeLong(0xcafebabe00000034L);
        out.writeShort(5);
        String[] classes = {name, "java/lang/Object"};
        for (int i = 0; i < classes.length; i++) {
            out.write(1);
            out.writeUTF(classes[i]);
            out.write(7);
            out.writeShort(2 * i + 1);
        }
        for (int word : new int[] {0x21, 2, 4, 0, 0, 0, 0}) out.writeShort(word);
        return defineClass(null, bytes.toByteArray(), 0, bytes.size());
    }
}
