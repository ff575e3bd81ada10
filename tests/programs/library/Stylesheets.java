import java.io.StringReader;
import java.io.StringWriter;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;

// skip: gc
/** XSLT, which the library compiles to classes. Sorting and predicates get classes of their own. */
public class Stylesheets {
    static final String SHEET = """
            <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
              <xsl:output method="text"/>
              <xsl:param name="least"/>
              <xsl:template match="/">
                <xsl:for-each select="stock/part[@count >= $least]">
                  <xsl:sort select="@count" data-type="number" order="descending"/>
                  <xsl:value-of select="concat(position(), ':', ., '=', @count * 2, ' ')"/>
                </xsl:for-each>
                <xsl:value-of select="sum(//@count)"/>
              </xsl:template>
            </xsl:stylesheet>""";

    public static void main(String[] args) throws Exception {
        Transformer transformer = TransformerFactory.newInstance().newTransformer(new StreamSource(new StringReader(SHEET)));
        transformer.setParameter("least", 2);
        String stock = "<stock><part count='3'>nut</part><part count='1'>pin</part><part count='12'>bolt</part></stock>";
        StringWriter result = new StringWriter();
        transformer.transform(new StreamSource(new StringReader(stock)), new StreamResult(result));
        System.out.println(result);
    }
}
