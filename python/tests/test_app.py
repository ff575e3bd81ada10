import os
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from dalvik_run import App, ArgumentError, ClosedError, InputError, JavaException, NotFoundError


@pytest.fixture(scope="session")
def jar(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    subprocess.run(["javac", "-d", folder / "classes", Path(__file__).with_name("Shop.java")], check=True)
    subprocess.run(["jar", "cf", folder / "shop.jar", "-C", folder / "classes", "."], check=True)
    return folder / "shop.jar"


@pytest.fixture
def app(jar):
    with App(jar) as app:
        yield app


@pytest.fixture
def shop(app):
    return app.cls("shop.Shop")


def test_a_method_is_called_with_nothing_kept_but_its_class(jar):
    assert App(jar).cls("shop.Shop").decode("nqdo") == "open"


@pytest.mark.parametrize("value", [None, True, -7, 2**40, 1.5, "é\0\ud800😀", b"\0\xff"], ids=ascii)
def test_a_value_comes_back_as_it_went(shop, value):
    back = shop.same(value)
    assert (back, type(back)) == (value, type(value))


def test_the_nearest_overload_is_called(shop):
    assert [shop.kind(1), shop.kind(2**40), shop.kind(1.0), shop.kind["long"](1)] == ["int", "long", "double", "long"]


def test_collections_take_their_declared_elements(shop):
    assert shop.total([5], {"a": (1, 6.0)}) == 30
    assert list(shop.same([1, "a"])) == [1, "a"]
    assert shop.grid() == [[1, 2], [3]]


def test_objects_are_made_kept_and_changed(shop):
    first, second = shop("north"), shop()
    second.owner = "south"
    shop.opened += 1
    assert (first.greet(second), first["owner"], shop.opened) == ("north greets south", "north", 4)
    assert shop.same(first) == first != second


def test_a_bytearray_is_lent(shop):
    buffer = bytearray(b"\x0f\x01")
    shop.flip(buffer)
    assert buffer == b"\xf0\x01"


def test_a_caller_is_posed(shop):
    assert shop.whoCalls(caller="a.b.Till.ring") == "a.b.Till"


def test_an_exception_has_its_class_trace_and_cause(shop):
    with pytest.raises(JavaException, match=r"^java\.lang\.IllegalStateException: closed$") as caught:
        shop.fail()
    assert "at shop.Shop.fail(Shop.java:" in caught.value.stack_trace
    assert caught.value.__cause__.class_name == "java.io.IOException"
    with pytest.raises(JavaException) as caught:
        shop.unlock()
    assert "--stub shop.Shop.key" in caught.value.hint


def test_a_stub_may_call_java_and_change_its_array(app, shop):
    def key(buffer):
        buffer[0] = 9
        return len(shop.decode("abc"))

    app.stub("shop.Shop.key", key)
    assert shop.unlock() == "3 9"
    app.stub({"shop.Shop.key": 4})
    assert shop.unlock() == "4 1"


def test_what_a_stub_raises_crosses_java(app, shop):
    def refuse(_):
        raise JavaException("java.io.IOException", "locked")

    app.stub("shop.Shop.key", refuse)
    assert shop.unlock() == "refused: locked"
    app.stub("shop.Shop.key", lambda _: 1 // 0)
    with pytest.raises(ZeroDivisionError):
        shop.unlock()


def test_a_scan_is_an_iterator_that_may_be_left(app, shop):
    sites = app.scan("shop.Shop.decode")
    first = next(sites)
    assert (first.caller, first.args, first.result) == ("Lshop/Shop;->sign()Ljava/lang/String;", ["nqdo"], "open")
    del sites
    assert "".join(site.result for site in app.scan()) == shop.sign() == "open now again"


def test_a_rewritten_app_needs_no_decoder(app, shop, tmp_path):
    assert len(app.rewrite(tmp_path / "plain.dex")) == 3
    with App(tmp_path / "plain.dex") as plain:
        plain.stub("shop.Shop.decode", "wrong")
        assert plain.call("shop.Shop.sign") == shop.sign()


def test_a_timeout_and_ctrl_c_each_stop_only_their_call(shop):
    with pytest.raises(TimeoutError):
        shop.spin(timeout=0.05)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        shop.spin()
    assert shop.decode("`") == "a"


def test_other_threads_may_call(shop):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shop.decode, "0123")) == list("1032")


def test_the_sandbox_is_on_and_exit_ends_nothing(app):
    for method, argument in [("java.lang.System.getenv", "HOME"), ("java.lang.System.exit", 3)]:
        with pytest.raises(JavaException, match="SecurityException"):
            app.call(method, argument)


def test_a_device_is_described_and_its_gaps_reported(jar, caplog):
    with App(jar, android=True, device={"ro.product.model": "A 1"}) as app:
        assert app.cls("android.os.Build").MODEL == "A 1"
        assert not app.call("shop.Shop.has", "android.gone.Thing")
        assert app.take_missing() == ["android.gone.Thing"]
    assert "android.gone.Thing" in caplog.text


def test_each_mistake_has_its_error(app, shop):
    with pytest.raises(InputError, match=r"nowhere\.apk"):
        App("nowhere.apk")
    with pytest.raises(NotFoundError, match=r"did you mean shop\.Shop"):
        app.cls("shop.Shap")
    with pytest.raises(AttributeError, match="decode"):
        shop.decod("x")
    with pytest.raises(ArgumentError, match="argument 1"):
        shop.decode(3)
    with pytest.raises(TypeError, match="no counterpart"):
        shop.same(object())
    app.close()
    with pytest.raises(ClosedError):
        shop.decode("x")
