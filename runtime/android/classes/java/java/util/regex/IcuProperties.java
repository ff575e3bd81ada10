package java.util.regex;

import java.lang.Character.UnicodeBlock;
import java.lang.Character.UnicodeScript;
import java.util.Locale;
import java.util.regex.Pattern.CharPredicate;

/** The named classes of ICU's patterns, all of which cover the whole of Unicode. */
final class IcuProperties {
    static final CharPredicate LINE_END = c -> c >= '\n' && c <= '\r' || c == 0x85 || c == 0x2028 || c == 0x2029;
    static final CharPredicate IN_LINE = c -> c > '\r' && c < 0x85 || !LINE_END.is(c);
    static final CharPredicate WORD = CharPredicates.WORD();

    /** Each general category's short name, and then its others. */
    private static final String[] CATEGORIES = {
        "C other", "Cc control cntrl", "Cf format", "Cn unassigned", "Co privateuse", "Cs surrogate",
        "L letter", "LC casedletter", "Ll lowercaseletter", "Lm modifierletter", "Lo otherletter", "Lt titlecaseletter",
        "Lu uppercaseletter", "M mark combiningmark", "Mc spacingmark", "Me enclosingmark", "Mn nonspacingmark",
        "N number", "Nd decimalnumber digit", "Nl letternumber", "No othernumber", "P punctuation punct",
        "Pc connectorpunctuation", "Pd dashpunctuation", "Pe closepunctuation", "Pf finalpunctuation",
        "Pi initialpunctuation", "Po otherpunctuation", "Ps openpunctuation", "S symbol", "Sc currencysymbol",
        "Sk modifiersymbol", "Sm mathsymbol", "So othersymbol", "Z separator", "Zl lineseparator",
        "Zp paragraphseparator", "Zs spaceseparator",
    };

    private IcuProperties() {}

    /** The class that a backslash and this letter stand for, or null. */
    static CharPredicate shorthand(int letter) {
        return switch (letter) {
            case 'd' -> CharPredicates.DIGIT();
            case 'h' -> CharPredicates.BLANK();
            case 's' -> CharPredicates.WHITE_SPACE();
            case 'v' -> LINE_END;
            case 'w' -> WORD;
            case 'D', 'H', 'S', 'V', 'W' -> shorthand(Character.toLowerCase(letter)).negate();
            default -> null;
        };
    }

    /** Null if there is no such property, or the JDK has no data for it. */
    static CharPredicate find(String name) {
        int equals = name.indexOf('=');
        if (equals >= 0) {
            return withValue(loose(name.substring(0, equals)), name.substring(equals + 1));
        }
        CharPredicate found = plain(name);
        if (found != null) {
            return found;
        }
        if (name.equalsIgnoreCase("word")) {
            return WORD;
        }
        if (name.equals("all")) {
            return Pattern.ALL();
        }
        if (name.startsWith("In")) {
            return block(name.substring(2));
        }
        if (name.startsWith("Is")) {
            return plain(name.equalsIgnoreCase("IsTitlecase") ? "Lt" : name.substring(2));
        }
        return name.startsWith("java") ? ofCharacter(name) : null;
    }

    private static CharPredicate withValue(String property, String value) {
        return switch (property) {
            case "gc", "generalcategory" -> category(loose(value));
            case "sc", "script" -> script(loose(value));
            case "blk", "block" -> block(value);
            default -> {
                CharPredicate set = binary(property);
                yield set == null ? null : switch (loose(value)) {
                    case "y", "yes", "t", "true" -> set;
                    case "n", "no", "f", "false" -> set.negate();
                    default -> null;
                };
            }
        };
    }

    private static CharPredicate plain(String name) {
        String key = loose(name);
        CharPredicate found = category(key);
        found = found != null ? found : binary(key);
        return found != null ? found : script(key);
    }

    private static CharPredicate category(String key) {
        for (String names : CATEGORIES) {
            String[] each = names.split(" ");
            for (String name : each) {
                if (name.equalsIgnoreCase(key)) {
                    return CharPredicates.forProperty(each[0], false);
                }
            }
        }
        return null;
    }

    private static CharPredicate binary(String key) {
        return switch (key) {
            case "any" -> Pattern.ALL();
            case "ascii" -> c -> c < 0x80;
            case "assigned" -> CharPredicates.ASSIGNED();
            case "alpha", "alphabetic" -> CharPredicates.ALPHABETIC();
            case "alnum" -> CharPredicates.ALNUM();
            case "lower", "lowercase" -> CharPredicates.LOWERCASE();
            case "upper", "uppercase" -> CharPredicates.UPPERCASE();
            case "cased" -> CharPredicates.LOWERCASE().union(CharPredicates.UPPERCASE(), CharPredicates.TITLECASE());
            case "space", "wspace", "whitespace" -> CharPredicates.WHITE_SPACE();
            case "blank" -> CharPredicates.BLANK();
            case "graph" -> CharPredicates.GRAPH();
            case "print" -> CharPredicates.PRINT().and(c -> c != 0x2028 && c != 0x2029);
            case "xdigit" -> CharPredicates.HEX_DIGIT();
            case "ahex", "asciihexdigit" -> c -> c < 0x80 && ASCII.isHexDigit(c);
            case "hex", "hexdigit" -> CharPredicates.HEX_DIGIT().and(c -> c < 0x80 || c >= 0xff10 && c <= 0xff46);
            case "ideo", "ideographic" -> CharPredicates.IDEOGRAPHIC();
            case "joinc", "joincontrol" -> CharPredicates.JOIN_CONTROL();
            case "nchar", "noncharactercodepoint" -> CharPredicates.NONCHARACTER_CODE_POINT();
            case "bidim", "bidimirrored" -> Character::isMirrored;
            case "ids", "idstart" -> Character::isUnicodeIdentifierStart;
            case "idc", "idcontinue" -> c -> Character.isUnicodeIdentifierPart(c) && !Character.isIdentifierIgnorable(c);
            case "ri", "regionalindicator" -> c -> c >= 0x1f1e6 && c <= 0x1f1ff;
            case "emoji" -> Character_::isEmoji;
            case "epres", "emojipresentation" -> Character_::isEmojiPresentation;
            case "emod", "emojimodifier" -> Character_::isEmojiModifier;
            case "ebase", "emojimodifierbase" -> Character_::isEmojiModifierBase;
            case "ecomp", "emojicomponent" -> Character_::isEmojiComponent;
            case "extpict", "extendedpictographic" -> Character_::isExtendedPictographic;
            default -> null;
        };
    }

    private static CharPredicate script(String key) {
        for (UnicodeScript script : UnicodeScript.values()) {
            if (loose(script.name()).equals(key)) {
                return CharPredicates.forUnicodeScript(script.name());
            }
        }
        return CharPredicates.forUnicodeScript(key);
    }

    private static CharPredicate block(String name) {
        String key = loose(name);
        // Every block starts at a multiple of 16, and none but the private ones in planes 4 to 13.
        for (int c = 0; CharPredicates.forUnicodeBlock(name) == null && c < 0x40000; c += 16) {
            UnicodeBlock block = UnicodeBlock.of(c);
            if (block != null && loose(block.toString()).equals(key)) {
                return CharPredicates.forUnicodeBlock(block.toString());
            }
        }
        return CharPredicates.forUnicodeBlock(name);
    }

    /** ICU defines some of the methods of {@code Character} by category alone, and lacks the newer ones. */
    private static CharPredicate ofCharacter(String name) {
        return switch (name) {
            case "javaLowerCase" -> category("ll");
            case "javaUpperCase" -> category("lu");
            case "javaSupplementaryCodePoint" -> Character::isSupplementaryCodePoint;
            case "javaValidCodePoint" -> Pattern.ALL();
            case "javaAlphabetic", "javaIdeographic" -> null;
            default -> CharPredicates.forProperty(name, false);
        };
    }

    /** Names match whatever their case, spaces, hyphens and underscores. */
    private static String loose(String name) {
        return name.replace(" ", "").replace("-", "").replace("_", "").toLowerCase(Locale.ROOT);
    }
}
