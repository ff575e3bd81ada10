//! Hides the strings of a Java source, in the ways that real obfuscators have. `Decoders.java` has the other half.

use std::fmt::Write;

/// How many ways there are.
pub const SHAPES: usize = 14;
/// The first byte of AES's encryption of zeros, with zeros as the key.
const STREAM: u8 = 0x66;

#[derive(Default)]
pub struct Obfuscated {
    pub app: String,
    pub decoders: String,
    /// Each that has been hidden.
    pub strings: Vec<String>,
    /// The methods that it has added to the app's class.
    helpers: String,
    chunks: Vec<String>,
    listed: Vec<String>,
    packed: Vec<u16>,
    packed_count: usize,
}

fn flip(units: impl IntoIterator<Item = u16>, key: usize) -> Vec<u16> {
    (key..).zip(units).map(|(key, unit)| unit ^ (key & 0x7f) as u16).collect()
}

/// Without the quotes. Java reads `\u` before all else, so ASCII is in octal.
fn escaped(units: &[u16]) -> String {
    units
        .iter()
        .map(|&unit| if unit < 0x80 { format!("\\{unit:03o}") } else { format!("\\u{unit:04x}") })
        .collect()
}

fn hidden(text: &str, key: usize) -> String {
    format!("\"{}\"", escaped(&flip(text.encode_utf16(), key)))
}

fn bytes(all: impl Iterator<Item = u8>) -> String {
    format!("new byte[] {{{}}}", all.map(|byte| (byte as i8).to_string()).collect::<Vec<_>>().join(", "))
}

fn base64(data: &[u8]) -> String {
    const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let letters = |group: &[u8]| {
        let bits = (0..3).fold(0, |bits, at| bits << 8 | usize::from(*group.get(at).unwrap_or(&0)));
        (0..=group.len()).map(move |at| char::from(LETTERS[bits >> (18 - 6 * at) & 63]))
    };
    data.chunks(3).flat_map(letters).collect()
}

impl Obfuscated {
    /// `app` is one class, whose strings have no escapes.
    pub fn new(app: &str, decoders: &str) -> Self {
        let (mut this, mut shapes) = (Self::default(), (0..SHAPES).cycle());
        for line in app.lines() {
            let shape = line.contains('"').then(|| shapes.next().unwrap());
            for (position, part) in line.split('"').enumerate() {
                let part = if position % 2 == 0 { part.to_owned() } else { this.hide(part, shape.unwrap()) };
                this.app += &part;
            }
            this.app.push('\n');
        }
        this.app.insert_str(this.app.rfind('}').unwrap(), &this.helpers);
        let packed = escaped(&flip(this.packed.iter().copied(), 0));
        this.decoders = decoders
            .replace("/* chunks */", &this.chunks.join(", "))
            .replace("/* listed */", &this.listed.join(", "))
            .replace("/* packed */", &packed);
        this
    }

    /// An expression that gives `text`.
    fn hide(&mut self, text: &str, shape: usize) -> String {
        self.strings.push(text.to_owned());
        let key = 3 + self.strings.len() * 7 % 100;
        let secret = hidden(text, key);
        match shape {
            0 => {
                let mask = [key as u8, 200, 17];
                let data = text.bytes().zip(mask.iter().cycle()).map(|(byte, mask)| byte ^ mask);
                format!("Decoders.Fog.decrypt({}, {})", bytes(data), bytes(mask.into_iter()))
            }
            1 => {
                self.chunks.push(secret);
                format!("Decoders.Chunks.get({}L)", ((self.chunks.len() - 1) << 32) + key + 77)
            }
            2 => format!("Decoders.Keyed.reveal({})", hidden(text, b'S'.into())),
            3 => self.helper(&format!(
                "Decoders.Guard.touch();
                Object[] out = new Object[1];
                Decoders.Guard.decode({secret}, Decoders.Guard.numbers[2] + (Decoders.Guard.salt & 15) + {}, out);
                return ((String) out[0]).intern();",
                key as i32 - 51
            )),
            4 => {
                self.packed.extend(flip(text.encode_utf16(), key).into_iter().chain([0xffff]));
                self.packed_count += 1;
                format!("Decoders.Packed.at({}, {key})", (self.packed_count - 1) ^ 0x5a5a)
            }
            5 => {
                let data: Vec<_> = text.bytes().map(|byte| byte ^ STREAM.wrapping_add(key as u8)).collect();
                format!("Decoders.Aes.decrypt(\"{}\", {key})", base64(&data))
            }
            // As BlackObfuscator does.
            6 => self.helper(&format!(
                "String state = \"a\", text = null, result = null;
                int key = 0;
                while (true) {{
                    switch (state.hashCode() ^ 640) {{
                        case 'd' ^ 640: result = Decoders.Plain.decode(text, key); state = \"e\"; break;
                        case 'b' ^ 640: key += 2; state = System.nanoTime() == 0 ? \"c\" : \"d\"; break;
                        case 'a' ^ 640: text = {secret}; key = {}; state = \"b\"; break;
                        case 'c' ^ 640: Thread.yield(); state = \"d\"; break;
                        default: return result;
                    }}
                }}",
                key - 2
            )),
            7 => self.helper(&format!(
                "int[] key = {{{}}};
                for (int i = 1; i <= 20; i++) key[0] += i;
                return Decoders.Plain.decode({secret}, key[0]);",
                key as i32 - 210
            )),
            // As DashO does.
            8 => format!(
                "Decoders.Plain.decode(Decoders.Plain.opaque() * 4 % Decoders.Plain.opaque() == 0 ? {secret} : \"?\", \
                 Integer.parseInt(\"0\") != 0 ? 1 : {key})"
            ),
            9 => format!("Decoders.Referred.DECODE.apply({})", hidden(text, 5)),
            10 => self.helper(&format!(
                "try {{
                    return (String) Decoders.Reflected.DECODE.invoke(null, {secret}, {key});
                }} catch (ReflectiveOperationException e) {{
                    throw new AssertionError(e);
                }}"
            )),
            // As if the decoder had been inlined.
            11 => self.helper(&format!(
                "char[] letters = {secret}.toCharArray();
                for (int i = 0; i < letters.length; i++) letters[i] ^= ({key} + i) & 0x7f;
                return new String(letters);"
            )),
            12 => {
                self.listed.push(hidden(text, self.listed.len()));
                format!("Decoders.Listed.TEXTS[{}]", self.listed.len() - 1)
            }
            _ => format!("Decoders.Counting.decode({})", hidden(text, 9)),
        }
    }

    /// The call of a new method.
    fn helper(&mut self, body: &str) -> String {
        let name = format!("hidden{}()", self.strings.len());
        writeln!(self.helpers, "static String {name} {{ {body} }}").unwrap();
        name
    }
}
