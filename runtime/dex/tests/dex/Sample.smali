.class public abstract LSample;
.super Ljava/lang/Object;
.source "Sample.java"
.implements Ljava/lang/Runnable;

.annotation runtime LEverything;
    bool = true
    bytes = {-128t, 127t}
    chars = {'a', '\uffff'}
    doubles = {0.0, -1.5, 4.9E-324, Infinity}
    floats = {-0.0f, 1.1f, NaNf}
    ints = {0, 127, 128, -128, -129, 2147483647, -2147483648}
    longs = {-1L, 4294967296L, -9223372036854775808L}
    nested = .subannotation LInner;
        choice = .enum LChoice;->ONE:LChoice;
    .end subannotation
    nothing = null
    references = {LSample;, LSample;->count:I, LSample;->run()V, (IJ)V, static-get@LSample;->count:I}
    shorts = {-32768s, 255s}
    text = "nul \u0000, lone \ud800, pair \ud83d\ude00, \"quoted\"\n"
.end annotation

.field static count:I
.field static final greeting:Ljava/lang/String; = "hello"
    .annotation build LMark;
    .end annotation
.end field
.field private volatile next:LSample;

.method public abstract run()V
    .annotation system Ldalvik/annotation/Throws;
        value = {Ljava/io/IOException;}
    .end annotation
.end method

.method static branches(J[BI)I
    .registers 300
    .param p0, "wide"
    .end param
    .param p3, "key"
        .annotation runtime LMark;
        .end annotation
    .end param
    .line 10
    move/from16 v0, p3
    move-object/from16 v1, p2
    .line 500
    packed-switch v0, :packed
    .line 7
    sparse-switch v0, :sparse
    :try
    fill-array-data v1, :data
    div-int/lit8 v0, v0, -3
    :done
    return v0
    :caught
    move-exception v1
    :other
    const/high16 v0, -0x80000000
    goto :done
    .catch Ljava/lang/ArithmeticException; {:try .. :done} :caught
    .catchall {:try .. :done} :other
    :packed
    .packed-switch -1
        :other
        :done
    .end packed-switch
    :sparse
    .sparse-switch
        -0x80000000 -> :done
        0x7fffffff -> :other
    .end sparse-switch
    :data
    .array-data 1
        1t -2t 3t
    .end array-data
.end method

.method static handles()V
    .registers 2
    const-method-handle v0, invoke-static@LSample;->handles()V
    const-method-type v1, ()V
    invoke-polymorphic {v0, v1}, Ljava/lang/invoke/MethodHandle;->invoke([Ljava/lang/Object;)Ljava/lang/Object;, (Ljava/lang/Object;)V
    invoke-custom {v0}, call_site_0("name", (Ljava/lang/Object;)V, 7, "extra")@LSample;->link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;ILjava/lang/String;)Ljava/lang/invoke/CallSite;
    return-void
.end method
