// Digests, random numbers, time zones, XML, SQL's types, logging and GZIP.
import java.io.*;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.sql.*;
import java.time.*;
import java.util.HexFormat;
import java.util.TimeZone;
import java.util.logging.*;
import java.util.zip.*;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.xml.sax.InputSource;

public class DataFormats {
    public static void main(String[] args) throws Exception {
        HexFormat hex = HexFormat.of();
        for (String name : new String[] {"MD5", "SHA-1", "SHA-256", "SHA-512", "SHA3-256"}) {
            System.out.println(name + " " + hex.formatHex(MessageDigest.getInstance(name).digest("abc".getBytes()), 0, 16));
        }
        SecureRandom seeded = SecureRandom.getInstance("SHA1PRNG"), system = new SecureRandom();
        seeded.setSeed(7L);
        System.out.println(seeded.nextLong() + " " + (system.nextLong() != system.nextLong()));

        // This hour was skipped.
        System.out.println(LocalDateTime.of(2021, 3, 28, 2, 30).atZone(ZoneId.of("Europe/Berlin")));
        System.out.println(TimeZone.getTimeZone("Asia/Kathmandu").getOffset(1_600_000_000_000L));

        var xml = new InputSource(new StringReader("<a><b n='2'>x &amp; y</b><b n='3'/></a>"));
        var document = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(xml);
        System.out.println(XPathFactory.newInstance().newXPath().evaluate("concat(/a/b, ' ', sum(//@n))", document));

        System.out.println(Timestamp.valueOf("2020-02-29 12:00:00.5").toInstant());
        try {
            DriverManager.getConnection("jdbc:none:");
        } catch (SQLException refused) {
            System.out.println(refused.getSQLState() + " " + refused.getMessage());
        }

        Logger logger = Logger.getLogger("formats");
        logger.setUseParentHandlers(false);
        logger.setFilter(record -> {
            System.out.println(record.getSourceMethodName() + ": " + new SimpleFormatter().formatMessage(record));
            return false;
        });
        logger.log(Level.WARNING, "{0} left", 3);
        logger.fine("below the level");

        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write("again ".repeat(100).getBytes());
        }
        System.out.println(new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray())).readAllBytes().length);
    }
}
