import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.store.ByteBuffersDirectory;

/** Indexes documents with Lucene, and searches them for phrases and for misspelt words. */
public class Search {
    public static void main(String[] args) throws java.io.IOException {
        Dice dice = new Dice();
        ByteBuffersDirectory index = new ByteBuffersDirectory();
        try (IndexWriter writer = new IndexWriter(index, new IndexWriterConfig(new StandardAnalyzer()))) {
            for (int i = 0; i < 10_000; i++) {
                Document document = new Document();
                document.add(new TextField("body", dice.prose(100), Field.Store.YES));
                writer.addDocument(document);
            }
        }
        IndexSearcher searcher = new IndexSearcher(DirectoryReader.open(index));
        for (int i = 0; i < 200; i++) {
            System.out.println(searcher.count(new PhraseQuery(5, "body", dice.word(), dice.word())));
            System.out.println(searcher.count(new FuzzyQuery(new Term("body", dice.word()), 1)));
        }
    }
}
