// options: --android
// skip: gc
import android.os.AsyncTask;
import android.os.Binder;
import android.os.ConditionVariable;
import android.os.Handler;
import android.os.HandlerThread;
import android.os.Looper;
import android.os.Message;
import android.os.Messenger;
import android.os.Parcel;
import android.os.RemoteException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;

/** The order in which messages are handled, and a main looper that works though nothing calls loop. */
public class Loopers {
    static final Handler MAIN = new Handler(Looper.getMainLooper());
    static final List<Object> LOG = Collections.synchronizedList(new ArrayList<>());

    static void report(String label) {
        System.out.println(label + " " + LOG);
        LOG.clear();
    }

    static void refused(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException refusal) {
            LOG.add(refusal.getMessage().replaceAll(".*\\} ", ""));
        }
    }

    public static void main(String[] args) throws Exception {
        mainLooper();
        order();
        misuse();
        tasks();
        transactions();
        MAIN.postDelayed(() -> System.out.println("must not keep the VM alive"), 3_600_000);
        MAIN.post(() -> MAIN.post(() -> System.out.println("due at the end")));
    }

    static void mainLooper() throws InterruptedException {
        CountDownLatch done = new CountDownLatch(1);
        LOG.add(Looper.myLooper() == Looper.getMainLooper());
        MAIN.post(() -> LOG.add(
                "posted " + Looper.getMainLooper().isCurrentThread() + " " + (Looper.myLooper() == MAIN.getLooper())));
        new Handler().postDelayed(done::countDown, 5);
        LOG.add("before");
        done.await();
        report("main");
    }

    static void order() throws InterruptedException {
        HandlerThread thread = new HandlerThread("worker");
        thread.start();
        Handler handler = new Handler(thread.getLooper(), message -> LOG.add(message.what));
        Semaphore started = new Semaphore(0);
        ConditionVariable gate = new ConditionVariable();
        handler.post(() -> {
            started.release();
            gate.block();
        });
        started.acquire();
        Object token = new Object();
        for (int what = 1; what <= 4; what++) {
            handler.obtainMessage(what, what == 3 ? token : null).sendToTarget();
        }
        handler.sendMessageAtFrontOfQueue(handler.obtainMessage(5));
        handler.sendEmptyMessageDelayed(6, 3_600_000);
        handler.removeCallbacksAndMessages(token);
        thread.getLooper().getQueue().addIdleHandler(() -> {
            LOG.add("idle");
            thread.quitSafely();
            return false;
        });
        gate.open();
        thread.join();
        LOG.add(handler.sendEmptyMessage(7));
        report("order");
    }

    static void misuse() throws InterruptedException {
        Message message = MAIN.obtainMessage(9);
        MAIN.sendMessageDelayed(message, 3_600_000);
        refused(() -> MAIN.sendMessage(message));
        refused(Looper.getMainLooper()::quit);
        Thread other = new Thread(() -> {
            refused(Looper::loop);
            Looper.prepare();
            refused(Looper::prepare);
        });
        other.start();
        other.join();
        report("misuse");
    }

    static void tasks() throws InterruptedException {
        CountDownLatch done = new CountDownLatch(1);
        new AsyncTask<Integer, String, Integer>() {
            @Override
            protected Integer doInBackground(Integer... numbers) {
                publishProgress("background " + (Looper.myLooper() == null));
                return numbers[0] * numbers[1];
            }
            @Override
            protected void onProgressUpdate(String... steps) {
                LOG.add(steps[0]);
            }
            @Override
            protected void onPostExecute(Integer product) {
                LOG.add(product);
                done.countDown();
            }
        }.execute(6, 7);
        done.await();
        report("task");
    }

    static void transactions() throws Exception {
        CountDownLatch done = new CountDownLatch(1);
        Parcel data = Parcel.obtain();
        data.writeInterfaceToken("test.Echo");
        data.writeTypedObject(new Messenger(new Handler(Looper.getMainLooper(), message -> {
            LOG.add(message.arg1);
            done.countDown();
            return true;
        })), 0);
        Parcel reply = Parcel.obtain();
        new Binder() {
            @Override
            protected boolean onTransact(int code, Parcel in, Parcel out, int flags) throws RemoteException {
                in.enforceInterface("test.Echo");
                in.readTypedObject(Messenger.CREATOR).send(Message.obtain(null, 0, code, 0));
                out.writeException(new IllegalStateException("from the service"));
                return true;
            }
        }.transact(12, data, reply, 0);
        done.await();
        refused(reply::readException);
        report("binder");
    }
}
