// What kotlinc makes of sealed and data classes, `when`, default arguments, value classes and null checks.
// also: d8 r8
@file:JvmName("Expressions")

private sealed interface Term

private data class Literal(val value: Long) : Term

private data class Sum(val left: Term, val right: Term = Literal(1)) : Term

private data object Unknown : Term

private fun Term.evaluate(unknown: Long = 10): Long = when (this) {
    is Literal -> value
    is Sum -> left.evaluate(unknown) + right.evaluate(unknown)
    Unknown -> unknown
}

@JvmInline
private value class Cents(val amount: Int) {
    operator fun plus(other: Cents) = Cents(amount + other.amount)
}

private enum class Coin(val worth: Cents) { PENNY(Cents(1)), DIME(Cents(10)), QUARTER(Cents(25)) }

private fun describe(it: Any?) = when (it) {
    null -> "nothing"
    "one", "two" -> "a word"
    in 1..9 -> "a digit"
    Coin.DIME -> "a dime"
    is IntArray -> "${it.size} numbers"
    else -> "something"
}

private tailrec fun gcd(a: ULong, b: ULong): ULong = if (b == 0UL) a else gcd(b, a % b)

private fun lengthOf(text: String?) = try {
    text!!.length
} catch (_: NullPointerException) {
    -1
}

fun main() {
    var term: Term = Unknown
    for (i in 1L..200L step 3) term = if (i % 2 == 0L) Sum(term) else Sum(Literal(i), term)
    println("${term.evaluate()} ${term.evaluate(unknown = -5)}")

    val sum = Sum(Literal(2))
    val (left, right) = sum.copy(right = Unknown)
    println("$sum $left $right ${sum == Sum(Literal(2), Literal(1))} ${sum.hashCode()}")

    var total = Cents(0)
    for (i in 999 downTo 0) total += Coin.entries[i % 3].worth
    println(total)

    val things = listOf(null, "two", 7, 70, Coin.DIME, Coin.PENNY, intArrayOf(1, 2))
    println(List(700) { describe(things[it % 7]) }.groupingBy { it }.eachCount())
    println((1UL..300UL).sumOf { gcd(ULong.MAX_VALUE, it) })
    println((0 until 300).sumOf { lengthOf(if (it % 50 == 0) null else "$it") })
}
