package android.database;

import java.util.function.Consumer;

public class DataSetObservable extends Observable<DataSetObserver> {
    public void notifyChanged() {
        tell(DataSetObserver::onChanged);
    }

    public void notifyInvalidated() {
        tell(DataSetObserver::onInvalidated);
    }

    /** The last first, so that one can remove itself. */
    private void tell(Consumer<DataSetObserver> news) {
        synchronized (mObservers) {
            for (int i = mObservers.size() - 1; i >= 0; i--) {
                news.accept(mObservers.get(i));
            }
        }
    }
}
