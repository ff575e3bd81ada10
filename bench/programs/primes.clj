;; Lazy sequences, persistent maps and multimethods, after Clojure has loaded and compiled this.
(defn prime? [n]
  (not-any? #(zero? (rem n %)) (take-while #(<= (* % %) n) (iterate inc 2))))

(defmulti describe (fn [[gap _]] (if (< gap 10) :close :far)))
(defmethod describe :close [[gap pairs]] (str (count pairs) " close pairs at " gap))
(defmethod describe :far [[gap pairs]] (str "first at " gap ": " (vec (first pairs))))

(->> (range 2 150000)
     (filter prime?)
     (partition 2 1)
     (group-by (fn [[a b]] (- b a)))
     (into (sorted-map))
     (run! (comp println describe)))
