// skip: gc eager

import com.sun.security.auth.module.UnixSystem;
import java.io.*;
import java.lang.invoke.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.security.*;
import java.sql.Types;
import java.util.*;
import java.util.concurrent.FutureTask;
import javax.crypto.spec.SecretKeySpec;
import javax.naming.*;
import javax.naming.directory.*;
import javax.naming.ldap.LdapName;
import javax.script.*;
import javax.security.auth.callback.*;
import javax.security.auth.kerberos.*;
import javax.security.sasl.*;
import javax.sql.rowset.*;
import javax.xml.crypto.dsig.*;
import javax.xml.crypto.dsig.dom.*;
import javax.xml.crypto.dsig.spec.*;
import javax.xml.parsers.DocumentBuilderFactory;
import jdk.dynalink.*;
import jdk.dynalink.support.ChainedCallSite;
import org.ietf.jgss.*;
import org.w3c.dom.Document;

/** Naming, scripting, authentication, signed XML, row sets and dynamic linking. */
public class EnterpriseModules {
    static void naming() throws Exception {
        System.out.println(new LdapName("CN=Till 4,OU=Nuts\\, Bolts").getRdns() + " " + new BasicAttributes("sn", "Smith", true).get("SN"));
        try {
            new InitialDirContext().lookup("stock");
        } catch (NoInitialContextException expected) {
            System.out.println("no provider");
        }
        System.out.println(new ScriptEngineManager().getEngineFactories());
    }

    static void dns() throws Exception {
        try (DatagramSocket server = new DatagramSocket(0, InetAddress.getByName("127.0.0.1"))) {
            new Thread(new FutureTask<>(() -> {
                DatagramPacket packet = new DatagramPacket(new byte[512], 512);
                server.receive(packet);
                ByteBuffer reply = ByteBuffer.wrap(packet.getData()).putShort(2, (short) 0x8580).putShort(6, (short) 1);
                packet.setLength(reply.position(packet.getLength()).put(HexFormat.of().parseHex("c00c000100010000000900040a010203")).position());
                server.send(packet);
                return null;
            })).start();
            var settings = new Hashtable<>(Map.of(Context.INITIAL_CONTEXT_FACTORY, "com.sun.jndi.dns.DnsContextFactory",
                    Context.PROVIDER_URL, "dns://127.0.0.1:" + server.getLocalPort()));
            System.out.println(new InitialDirContext(settings).getAttributes("shop.example", new String[] {"A"}));
        }
    }

    static void sasl(String mechanism) throws Exception {
        CallbackHandler handler = callbacks -> {
            for (Callback callback : callbacks) {
                if (callback instanceof NameCallback name) name.setName("ann");
                if (callback instanceof PasswordCallback password) password.setPassword("open".toCharArray());
                if (callback instanceof RealmCallback realm) realm.setText(realm.getDefaultText());
                if (callback instanceof AuthorizeCallback authorize) authorize.setAuthorized(true);
            }
        };
        SaslServer server = Sasl.createSaslServer(mechanism, "ldap", "shop", Map.of(), handler);
        SaslClient client = Sasl.createSaslClient(new String[] {mechanism}, null, "ldap", "shop", Map.of(), handler);
        for (byte[] challenge = server.evaluateResponse(new byte[0]); !server.isComplete(); ) {
            challenge = server.evaluateResponse(client.evaluateChallenge(challenge));
        }
        System.out.println(mechanism + " " + server.getAuthorizationID());
    }

    static void logins() throws Exception {
        System.out.println(Arrays.stream(Security.getProviders()).map(Provider::getName).filter(name -> !name.equals("SunPKCS11")).toList());
        KerberosKey key = new KerberosKey(new KerberosPrincipal("ann@SHOP.EXAMPLE"), "open".toCharArray(), "AES128");
        System.out.println(HexFormat.of().formatHex(key.getEncoded()));
        System.out.println(new TreeSet<>(Arrays.stream(GSSManager.getInstance().getMechs()).map(Oid::toString).toList()));
        Object owner = java.nio.file.Files.getAttribute(java.nio.file.Path.of("."), "unix:uid");
        System.out.println("own folder: " + owner.equals((int) new UnixSystem().getUid()));
    }

    static void signedXml() throws Exception {
        DocumentBuilderFactory parser = DocumentBuilderFactory.newDefaultNSInstance();
        Document order = parser.newDocumentBuilder().parse(new ByteArrayInputStream("<order><item>nut</item></order>".getBytes()));
        XMLSignatureFactory factory = XMLSignatureFactory.getInstance("DOM");
        var whole = factory.newReference("", factory.newDigestMethod(DigestMethod.SHA256, null),
                List.of(factory.newTransform(Transform.ENVELOPED, (TransformParameterSpec) null)), null, null);
        SignedInfo signed = factory.newSignedInfo(factory.newCanonicalizationMethod(CanonicalizationMethod.EXCLUSIVE, (C14NMethodParameterSpec) null),
                factory.newSignatureMethod(SignatureMethod.HMAC_SHA256, null), List.of(whole));
        Key key = new SecretKeySpec(new byte[32], "HMAC");
        factory.newXMLSignature(signed, null).sign(new DOMSignContext(key, order.getDocumentElement()));
        System.out.println(order.getElementsByTagName("SignatureValue").item(0).getTextContent());
        for (String item : List.of("nut", "bolt")) {
            order.getElementsByTagName("item").item(0).setTextContent(item);
            DOMValidateContext context = new DOMValidateContext(key, order.getDocumentElement().getLastChild());
            System.out.println(item + " " + factory.unmarshalXMLSignature(context).validate(context));
        }
    }

    static void rows() throws Exception {
        RowSetMetaDataImpl columns = new RowSetMetaDataImpl();
        columns.setColumnCount(1);
        columns.setColumnName(1, "item");
        columns.setColumnType(1, Types.VARCHAR);
        WebRowSet rows = RowSetProvider.newFactory().createWebRowSet();
        rows.setMetaData(columns);
        rows.moveToInsertRow();
        rows.updateString(1, "nut");
        rows.insertRow();
        rows.moveToCurrentRow();
        StringWriter xml = new StringWriter();
        rows.writeXml(xml);
        System.out.println(rows.size() + " " + xml.toString().contains(">nut<"));
    }

    static void dynamicLinking() throws Throwable {
        Operation get = StandardOperation.GET.withNamespace(StandardNamespace.PROPERTY).named("language");
        var site = new ChainedCallSite(new CallSiteDescriptor(MethodHandles.lookup(), get, MethodType.genericMethodType(1)));
        System.out.println(new DynamicLinkerFactory().createLinker().link(site).dynamicInvoker().invoke(Locale.GERMANY));
    }

    public static void main(String[] args) throws Throwable {
        naming();
        dns();
        sasl("CRAM-MD5");
        sasl("DIGEST-MD5");
        logins();
        signedXml();
        rows();
        dynamicLinking();
        System.out.println(java.lang.instrument.Instrumentation.class.isInterface() + " " + org.w3c.dom.css.CSSRule.class.isInterface());
    }
}
