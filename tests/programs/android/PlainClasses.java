import android.net.Uri;
import android.util.*;
import java.util.Arrays;
import java.util.concurrent.Callable;
import org.json.*;

/** Corners of Android's containers, Base64, Uri and org.json. */
public class PlainClasses {
    static void show(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Exception refused) {
            System.out.println(refused.getClass().getSimpleName());
        }
    }

    public static void main(String[] args) {
        ArrayMap<String, Integer> colliding = new ArrayMap<>();
        for (String key : new String[] {"BB", "z", "Aa", null, "BB"}) {
            colliding.put(key, colliding.size());
        }
        show(() -> colliding.toString() + " " + colliding.remove("Aa") + " " + colliding.get("BB"));
        SparseArray<String> sparse = new SparseArray<>(0);
        sparse.put(5, "five");
        SparseArray<String> copy = sparse.clone();
        copy.put(-1, "minus");
        show(() -> sparse + " " + copy + " " + copy.indexOfKey(0));
        show(() -> sparse.keyAt(1));

        show(() -> Arrays.toString(Base64.decode("A*Q =\n=", Base64.DEFAULT)));
        show(() -> Base64.decode("AQ=", Base64.DEFAULT));

        Uri uri = Uri.parse("https://me@[::1]:80/a//b%2Fc?x=1+2&flag#f");
        show(() -> Arrays.asList(uri.getUserInfo(), uri.getHost(), uri.getPort(), uri.getPathSegments(), uri.getQueryParameter("x"), uri.getQueryParameterNames()));
        show(() -> Uri.parse("mailto:a@b?s=1").getSchemeSpecificPart() + " " + Uri.parse("mailto:a@b").getPath() + " " + Uri.parse("a/b").getScheme());
        show(() -> uri.buildUpon().clearQuery().fragment(null).path("p q").build() + " " + uri.getQuery());

        show(() -> new JSONArray("[010, -0.0, 1e400x, 9007199254740993, 'a\\u0062', TRUE,]"));
        show(() -> new JSONObject("{a => 1 # remark\n}").append("b", 2).toString(1).replace('\n', '|'));
        show(() -> new JSONStringer().object().value(1));
        show(() -> new JSONStringer().array().endArray().array());
        show(() -> new JSONArray().put((Object) Double.NaN).toString());
        show(() -> new JSONObject("{\"a\":\"b\\"));
    }
}
