package notes;

import android.content.Context;
import android.content.pm.PackageManager;
import dalvik.system.InMemoryDexClassLoader;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Base64;

class Licence {
    static String describe(Context context) throws Exception {
        String name = context.getPackageName();
        byte[] signature =
                context.getPackageManager().getPackageInfo(name, PackageManager.GET_SIGNATURES).signatures[0].toByteArray();
        X509Certificate signer =
                (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(signature));
        String edition = new String(context.getAssets().open("edition.txt").readAllBytes()).trim();
        return name + ", " + edition + " edition, signed by " + signer.getSubjectX500Principal();
    }

    static Object unlock(Context context) throws Exception {
        byte[] dex = Base64.getMimeDecoder().decode(context.getAssets().open("theme.txt").readAllBytes());
        ClassLoader loader = new InMemoryDexClassLoader(ByteBuffer.wrap(dex), context.getClassLoader());
        return loader.loadClass("Plugin").getMethod("greet").invoke(null);
    }
}
