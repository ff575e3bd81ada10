//! Writes random methods, whose sites have arguments that are constant, or nearly so.

/// Each site is given its number, which its result starts with. The program prints every result.
const FRAME: &str = "
public class Generated {
    static final int[] TABLE = {3, 1, 4, 1};
    private static int[] settled = {2, 7, 1, 8};
    static int[] patched = {5, 6, 7, 8}, leaked = new int[4];
    static int once = 9, counter;

    static String decode(int site, int number, int[] data, String text) {
        return site + \" \" + number + \" \" + java.util.Arrays.toString(data) + text;
    }
    static String spoil(int site, int[] data) { data[1] += 3; return decode(site, 0, data, \"!\"); }
    static String wrap(int site, int number, int[] data) { return decode(site, number * 2 + 1, data, \"w\"); }
    static String twice(int site, int[] first, int[] second) { first[0]++; return wrap(site, second[0], second); }
    static void show(int site, int number) { if (number % 3 != 0) print(decode(site, number, TABLE, \"s\")); }

    static int mix(int x, int y) { return x * 31 ^ y; }
    static int next() { return counter++; }
    static int[] same(int[] data) { return data; }
    static void bump(int[] data, int by) { data[2] += by; }
    static void poke() { leaked[0]++; patched[1]++; }
    static void risk(int x) { if (x % 3 == 0) throw new ArithmeticException(); }
    static void print(String result) { System.out.println(result); }
";

struct Generator {
    seed: u64,
    sites: usize,
    loops: usize,
}

pub fn program(seed: u64, methods: usize) -> String {
    let (mut generator, mut source) = (Generator { seed, sites: 0, loops: 0 }, FRAME.to_owned());
    for number in 0..methods {
        let body = [generator.block(3), generator.block(2), generator.site()].concat();
        source += &format!(
            "static void m{number}(int p, int q) {{
                int a = 1, b = 2; int[] x = {{1, 2, 3, 4}}, y = new int[4]; String s = \"s\";
                StringBuilder t = new StringBuilder();
                {body}
            }}\n"
        );
    }
    let calls: String = (0..methods).map(|number| format!("m{number}(p, q); ")).collect();
    let main = "for (int p = args.length; p < 4; p++) for (int q = args.length; q < 3; q++)";
    format!("{source} public static void main(String[] args) {{ {main} {{ {calls} }} }} }}")
}

impl Generator {
    fn below(&mut self, limit: usize) -> usize {
        self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.seed >> 33) as usize % limit
    }

    fn pick(&mut self, all: &[&'static str]) -> &'static str {
        all[self.below(all.len())]
    }

    fn array(&mut self) -> &'static str {
        self.pick(&["x", "x", "x", "y", "y", "same(x)", "(p > 1 ? x : y)"])
    }

    fn number(&mut self, depth: usize) -> String {
        match self.below(if depth == 0 { 12 } else { 20 }) {
            0..3 => self.below(9).to_string(),
            3..9 => self.pick(&["a", "b", "a", "b", "once", "s.length()"]).to_owned(),
            9 | 10 => format!("{}[{}]", self.pick(&["x", "y", "x", "TABLE", "settled"]), self.below(4)),
            11 => {
                self.pick(&["p", "q", "next()", "patched[1]", "leaked[0]", "a", "b", "t.length()"]).to_owned()
            }
            12..16 => format!(
                "({} {} {})",
                self.number(depth - 1),
                self.pick(&["+", "^", "*", "-"]),
                self.number(depth - 1)
            ),
            16 => format!("mix({}, {})", self.number(depth - 1), self.number(depth - 1)),
            17 => format!("{}[{} & 3]", self.array(), self.number(depth - 1)),
            _ => format!("({} ? {} : {})", self.test(), self.number(depth - 1), self.number(depth - 1)),
        }
    }

    fn test(&mut self) -> String {
        match self.below(3) {
            0 => format!("{} % 2 == 0", self.number(0)),
            _ => self.pick(&["p > 1", "p > 1", "q == 0", "p == q", "a < b", "x == y"]).to_owned(),
        }
    }

    fn site(&mut self) -> String {
        self.sites += 1;
        let (site, number) = (self.sites, self.number(1));
        let data = if self.below(3) == 0 {
            self.pick(&["null", "TABLE", "settled", "new int[] {a}"])
        } else {
            self.array()
        };
        match self.below(8) {
            0 => format!("print(spoil({site}, {}));", self.array()),
            1 => format!("print(wrap({site}, {number}, {data}));"),
            2 => format!("print(twice({site}, {}, {}));", self.array(), self.array()),
            3 => format!("show({site}, {number});"),
            _ => format!(
                "print(decode({site}, {number}, {data}, {}));",
                self.pick(&["s", "\"k\"", "t.toString()"])
            ),
        }
    }

    fn block(&mut self, depth: usize) -> String {
        (0..=self.below(2)).map(|_| self.statement(depth)).collect()
    }

    fn statement(&mut self, depth: usize) -> String {
        self.loops += 1;
        let (i, inner) = (format!("i{}", self.loops), depth.saturating_sub(1));
        match self.below(if depth == 0 { 14 } else { 23 }) {
            0..4 => format!("{} = {};", self.pick(&["a", "b"]), self.number(2)),
            4 | 5 => format!("{}[{} & 3] = {};", self.array(), self.number(0), self.number(1)),
            6 => self
                .pick(&["y = x;", "x = y.clone();", "x = new int[] {a, b, 0, 0};", "y = same(x);"])
                .to_owned(),
            7 => format!("bump({}, {});", self.array(), self.number(0)),
            8 => self.pick(&["leaked = x;", "poke();", "poke();", "java.util.Arrays.fill(y, a);"]).to_owned(),
            9 => self
                .pick(&["s = \"other\";", "s = s.concat(\"+\");", "t.append(b);", "t.reverse();"])
                .to_owned(),
            10..14 => self.site(),
            14..17 => {
                format!("if ({}) {{ {} }} else {{ {} }}", self.test(), self.block(inner), self.block(inner))
            }
            17..20 => {
                let limit = self.pick(&["3", "2", "TABLE[0]", "q"]);
                format!("for (int {i} = 0; {i} < {limit}; {i}++) {{ a += {i}; {} }}", self.block(inner))
            }
            20 => {
                let failing = self.pick(&["risk(p);", "risk(a);", "b = x[a];", "b = 6 / a;", "b = 6 / q;"]);
                let [first, second, handler] = [(); 3].map(|()| self.block(inner));
                format!("try {{ {first} {failing} {second} }} catch (RuntimeException e{i}) {{ {handler} }}")
            }
            _ => {
                let (test, [first, second, third]) = (self.test(), [(); 3].map(|()| self.block(inner)));
                format!(
                    "for (int {i} = 70; {i} != 0; ) switch ({i} ^ 5) {{
                        case 12 ^ 5: {third} {i} = 0; break;
                        case 70 ^ 5: {first} {i} = {test} ? 33 : 12; break;
                        case 33 ^ 5: {second} {i} = 12; break;
                    }}"
                )
            }
        }
    }
}
