import java.nio.file.*;
import java.nio.file.attribute.UserDefinedFileAttributeView;

/** The library asks for an attribute's size before it reads the whole of it. The folder's file system must have them. */
public class ExtendedAttributes {
    public static void main(String[] args) throws Exception {
        Path file = Files.createFile(Path.of("tagged"));
        Files.setAttribute(file, "user:colour", "green".getBytes());
        UserDefinedFileAttributeView view = Files.getFileAttributeView(file, UserDefinedFileAttributeView.class);
        System.out.println(view.list() + " " + view.size("colour") + " " + new String((byte[]) Files.getAttribute(file, "user:colour")));
        Files.delete(file);
    }
}
