// The state machines of suspending functions, which jump into the middle of loops and of `try` blocks.
// also: d8 r8
@file:JvmName("Coroutines")

import kotlin.coroutines.*

private val ready = ArrayDeque<() -> Unit>()

private suspend fun pause(value: Int): Int = suspendCoroutine { waiting ->
    ready.addLast {
        if (value % 37 == 36) waiting.resumeWithException(ArithmeticException()) else waiting.resume(2 * value)
    }
}

private suspend fun work(rounds: Int): String {
    var (sum, failures, finished) = Triple(0L, 0, 0.0)
    for (round in 0 until rounds) {
        for (part in 0..2) {
            try {
                sum += pause(round + part)
            } catch (_: ArithmeticException) {
                failures += pause(1)
            } finally {
                finished += 0.5
            }
        }
    }
    check(rounds > 10) { "only $rounds rounds" }
    return "$sum $failures $finished"
}

private fun primes() = sequence {
    yield(2)
    yieldAll(generateSequence(3) { it + 2 }.filter { n -> (3..n / 3 step 2).none { n % it == 0 } })
}

fun main() {
    for (rounds in listOf(300, 5, 100)) {
        suspend { work(rounds) }.startCoroutine(Continuation(EmptyCoroutineContext) { result ->
            println(result.getOrElse { it.message })
        })
    }
    while (ready.isNotEmpty()) ready.removeFirst()()
    println(primes().drop(200).take(5).toList())
}
