// options: -Djava.awt.headless=true
// skip: gc eager

import java.awt.*;
import java.awt.datatransfer.*;
import java.awt.geom.*;
import java.awt.image.*;
import java.beans.*;
import java.io.*;
import java.util.*;
import java.util.List;
import javax.imageio.ImageIO;
import javax.sound.sampled.*;
import javax.swing.*;
import javax.swing.table.*;
import javax.swing.text.*;
import javax.swing.text.html.*;
import javax.swing.text.html.parser.ParserDelegator;
import javax.swing.tree.*;

/** What `java.desktop` offers with no display. */
public class Screenless {
    static void geometry() {
        Area frame = new Area(new Rectangle(0, 0, 10, 10));
        frame.subtract(new Area(new Ellipse2D.Double(2, 2, 6, 6)));
        System.out.println(frame.contains(5, 5) + " " + frame.contains(1, 1));
        System.out.println(new BasicStroke(4).createStrokedShape(new Line2D.Double(0, 0, 10, 0)).getBounds2D());
        System.out.println(Color.getHSBColor(0.3f, 0.5f, 0.7f).darker() + " " + Font.decode("Serif-BOLD-9").getSize());
    }

    static void images() throws IOException {
        ImageIO.setUseCache(false);
        for (String format : List.of("png", "gif", "bmp", "tiff")) {
            StringBuilder line = new StringBuilder(format);
            for (int type = BufferedImage.TYPE_INT_RGB; type <= BufferedImage.TYPE_BYTE_INDEXED; type++) {
                BufferedImage image = new BufferedImage(9, 5, type);
                for (int pixel = 0; pixel < 45; pixel++) image.setRGB(pixel % 9, pixel / 9, 0xff000000 | pixel * 0x050301);
                ByteArrayOutputStream file = new ByteArrayOutputStream();
                BufferedImage copy = ImageIO.write(image, format, file) ? ImageIO.read(new ByteArrayInputStream(file.toByteArray())) : null;
                line.append(copy == null ? " -" : String.format(" %08x", Arrays.hashCode(copy.getRGB(0, 0, 9, 5, null, 0, 9))));
            }
            System.out.println(line);
        }
        var writer = ImageIO.getImageWritersByFormatName("png").next();
        var metadata = writer.getDefaultImageMetadata(javax.imageio.ImageTypeSpecifier.createFromBufferedImageType(1), null);
        System.out.println(metadata.getMetadataFormat(metadata.getNativeMetadataFormatName()).getChildNames("javax_imageio_png_1.0")[0]);
    }

    static void beans() {
        ByteArrayOutputStream xml = new ByteArrayOutputStream();
        try (XMLEncoder encoder = new XMLEncoder(xml)) {
            encoder.writeObject(new ArrayList<>(List.of(new Point(1, 2), Color.ORANGE, new Date(5), Thread.State.NEW, new TreeMap<>(Map.of("a", 1)))));
        }
        System.out.println(new XMLDecoder(new ByteArrayInputStream(xml.toByteArray())).readObject().toString().replaceAll("\\w+ Jan.*1970", "date"));
        System.out.println(PropertyEditorManager.findEditor(int.class) != null);
    }

    static void swing() throws Exception {
        SwingUtilities.invokeAndWait(() -> System.out.println("on the event thread: " + EventQueue.isDispatchThread()));
        DefaultTableModel table = new DefaultTableModel(new Object[][] {{"b"}, {"a"}}, new Object[] {"name"});
        TableRowSorter<TableModel> sorter = new TableRowSorter<>(table);
        sorter.toggleSortOrder(0);
        DefaultMutableTreeNode root = new DefaultMutableTreeNode("root"), leaf = new DefaultMutableTreeNode("leaf");
        new DefaultTreeModel(root).insertNodeInto(leaf, root, 0);
        PlainDocument text = new PlainDocument();
        text.insertString(0, "one\ntwo", null);
        System.out.println(sorter.convertRowIndexToModel(0) + " " + new TreePath(leaf.getPath()) + " " + text.getDefaultRootElement().getElementCount());
        new ParserDelegator().parse(new StringReader("<p>nuts &amp; <b>bolts"), new HTMLEditorKit.ParserCallback() {
            public void handleText(char[] words, int at) { System.out.println(words); }
        }, true);
        System.out.println(KeyStroke.getKeyStroke("ctrl X") + " " + UIManager.getLookAndFeel().getName() + " " + new JPanel().getLayout());
        System.out.println(new StringSelection("copied").getTransferData(DataFlavor.stringFlavor));
        System.out.println(SystemFlavorMap.getDefaultFlavorMap() != null);
    }

    static void sound() throws Exception {
        AudioInputStream silence = new AudioInputStream(new ByteArrayInputStream(new byte[160]), new AudioFormat(8000, 16, 1, true, true), 80);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        AudioSystem.write(silence, AudioFileFormat.Type.WAVE, file);
        System.out.println(AudioSystem.getAudioInputStream(new ByteArrayInputStream(file.toByteArray())).getFormat());
    }

    public static void main(String[] args) throws Exception {
        geometry();
        images();
        beans();
        swing();
        sound();
        System.out.println(Desktop.isDesktopSupported() + " " + SystemTray.isSupported());
        try {
            new JFrame();
        } catch (HeadlessException expected) {
            System.out.println("no window");
        }
    }
}
