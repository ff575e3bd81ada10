// Inline functions, captured variables, references, delegation and the standard library's collections.
// also: d8 r8
@file:JvmName("Lambdas")

import kotlin.properties.Delegates

private inline fun <reified T> Iterable<*>.firstOf(test: (T) -> Boolean): T? {
    for (item in this) if (item is T && test(item)) return item
    return null
}

private fun interface Step {
    fun next(value: Int): Int

    infix fun then(other: Step) = Step { other.next(next(it)) }
}

private class Counting(private val inner: MutableList<Int>) : MutableList<Int> by inner {
    var changes = 0
    var latest by Delegates.observable(0) { _, old, new -> if (old != new) changes++ }
    val total by lazy { inner.sum() }

    override fun add(element: Int) = inner.add(element).also { latest = element }
}

private fun firstSquareAbove(limit: Int, log: StringBuilder): Int {
    try {
        repeat(1000) { if (it * it > limit) return it }
        error("no square is above $limit")
    } finally {
        if (limit % 100 == 0) log.append('.')
    }
}

private fun collatz(value: Int) = if (value % 2 == 0) value / 2 else 3 * value + 1

fun main() {
    println(listOf(1, "a", 2.5, "long").firstOf<String> { it.length > 1 })

    var calls = 0
    val step = Step(::collatz) then Step { calls++; it + 1 }
    val list = Counting(mutableListOf())
    (1..500).forEach { list.add(step.next(it) / 400) }
    println("$calls ${list.size} ${list.changes} ${list.total}")

    val log = StringBuilder()
    println("${(0..400).sumOf { firstSquareAbove(it, log) }} $log")
    println(runCatching { firstSquareAbove(Int.MAX_VALUE, log) }.exceptionOrNull()?.message)

    val words = "the quick brown fox jumps over the lazy dog".split(' ')
    println(words.groupBy(String::length).toSortedMap().mapValues { (_, same) -> same.distinct() })
    println(words.sortedWith(compareByDescending<String> { it.length }.thenBy { it }).windowed(2, 3))
}
