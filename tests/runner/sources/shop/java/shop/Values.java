package shop;

import static shop.Expect.equal;
import static shop.Expect.thrown;

import android.content.Context;
import android.content.res.ColorStateList;
import android.content.res.Configuration;
import android.content.res.Resources;
import android.content.res.TypedArray;
import android.content.res.XmlResourceParser;
import android.os.LocaleList;
import android.text.Spanned;
import android.text.style.StyleSpan;
import android.view.ContextThemeWrapper;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import test.shop.R;

/** Resources, as Android's guide to them says that they are chosen and read. */
public class Values {
    private static final int STATE_ENABLED = 0x0101009e, LABEL = 0x01010001;

    private static Resources with(Context context, Consumer<Configuration> change) {
        Configuration overrides = new Configuration();
        change.accept(overrides);
        return context.createConfigurationContext(overrides).getResources();
    }

    private static Resources in(Context context, String languages) {
        return with(context, device -> device.setLocales(LocaleList.forLanguageTags(languages)));
    }

    public static void choices(Context context) {
        equal("hello, tall, 26, higher", context.getString(R.string.alias), context.getString(R.string.shape),
                context.getString(R.string.level), context.getString(R.string.density));
        equal("[hei, hello, good day, good day, hei]", (Object) List.of("fi-FI", "de", "en-GB", "en-AU", "de,fi").stream()
                .map(languages -> in(context, languages).getString(R.string.alias)).toArray());
        equal("wide, dark, wide, tablet, high",
                with(context, device -> device.orientation = 2).getString(R.string.shape),
                with(context, device -> device.uiMode = 0x20).getString(R.string.shape),
                with(context, device -> device.uiMode = 0x10 * (device.orientation = 2)).getString(R.string.shape),
                with(context, device -> device.smallestScreenWidthDp = 350 * (device.orientation = 2)).getString(R.string.shape),
                with(context, device -> device.densityDpi = 200).getString(R.string.density));
        Resources english = context.getResources();
        equal("1 item, 0 items", english.getQuantityString(R.plurals.items, 1, 1), english.getQuantityString(R.plurals.items, 0, 0));
        equal("[one, few, many, many]", (Object) List.of(21, 22, 12, 5).stream()
                .map(count -> in(context, "ru").getQuantityString(R.plurals.items, count)).toArray());
    }

    public static void kinds(Context context) throws Exception {
        Resources resources = context.getResources();
        equal("[3, 40], 26.25, 26, 2.0, -1", resources.getIntArray(R.array.sizes), resources.getDimension(R.dimen.gap),
                resources.getDimensionPixelSize(R.dimen.gap), resources.getFraction(R.fraction.share, 8, 0), context.getColor(R.color.paper));
        TypedArray mixed = resources.obtainTypedArray(R.array.mixed);
        equal("-1, 5, text, true", mixed.getColor(0, 0), mixed.getDimensionPixelSize(1, 0), mixed.getString(2),
                mixed.getResourceId(0, 0) != 0);
        Spanned styled = (Spanned) context.getText(R.string.styled);
        Object bold = styled.getSpans(0, styled.length(), StyleSpan.class)[0];
        equal("a bold word, 2, 6", styled, styled.getSpanStart(bold), styled.getSpanEnd(bold));
        equal("true, test.shop:dimen/gap", resources.getIdentifier("test.shop:dimen/gap", null, null) == R.dimen.gap,
                resources.getResourceName(R.dimen.gap));
        equal("salt, first", new String(resources.openRawResource(R.raw.salt).readAllBytes()).trim(),
                new String(context.getAssets().openFd("keys/a.txt").createInputStream().readAllBytes()).trim());
        equal("NotFoundException, NotFoundException, true", thrown(() -> resources.getInteger(R.string.title)),
                thrown(() -> resources.getStringArray(0x7f7f0000)), context.getString(R.string.cycle).startsWith("@"));

        XmlResourceParser parser = resources.getXml(R.xml.table);
        List<String> events = new ArrayList<>();
        for (int kind; (kind = parser.next()) != XmlResourceParser.END_DOCUMENT; ) {
            events.add(kind + ":" + parser.getDepth() + ":" + (kind == XmlResourceParser.TEXT ? parser.getText() : parser.getName()));
            if (kind == XmlResourceParser.START_TAG && parser.getDepth() == 2) {
                equal("7, Shop", parser.getAttributeValue(null, "id"), resources.obtainAttributes(parser, new int[] {LABEL}).getString(0));
            }
        }
        equal("[0:0:null, 2:1:table, 2:2:row, 4:2:text, 3:2:row, 3:1:table]", events);
    }

    public static void themes(Context context) {
        Context themed = new ContextThemeWrapper(context, context.getApplicationInfo().theme);
        TypedArray values = themed.obtainStyledAttributes(new int[] {R.attr.border, R.attr.unset});
        equal("ff445566, false, 1", Integer.toHexString(values.getColor(0, 0)), values.hasValue(1), values.getIndexCount());
        equal("ff112233", Integer.toHexString(themed.obtainStyledAttributes(R.style.Base, new int[] {R.attr.ink}).getColor(0, 0)));
        ColorStateList button = themed.getColorStateList(R.color.button);
        equal("80445566, -1", Integer.toHexString(button.getColorForState(new int[0], 0)),
                button.getColorForState(new int[] {STATE_ENABLED}, 0));
    }

    public static String named(Context context, String name) {
        return context.getString(context.getResources().getIdentifier(name, "string", context.getPackageName()));
    }
}
