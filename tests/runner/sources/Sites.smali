.class public LSites;
.super Ljava/lang/Object;

.method static throughConstant(I)I
    .registers 2
    const-method-handle v0, invoke-static@LHandles;->triple(I)I
    invoke-polymorphic {v0, p0}, Ljava/lang/invoke/MethodHandle;->invokeExact([Ljava/lang/Object;)Ljava/lang/Object;, (I)I
    move-result v0
    return v0
.end method

.method static throughCallSite(I)I
    .registers 1
    invoke-custom {p0}, site("triple", (I)I)@LHandles;->link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;
    move-result p0
    return p0
.end method

.method public static main([Ljava/lang/String;)V
    .registers 3
    const/16 v0, 3000
    const/4 v1, 0
    :again
    invoke-static {v0}, LSites;->throughConstant(I)I
    move-result v2
    add-int/2addr v1, v2
    invoke-static {v0}, LSites;->throughCallSite(I)I
    move-result v2
    add-int/2addr v1, v2
    add-int/lit8 v0, v0, -1
    if-nez v0, :again
    sget-object v0, Ljava/lang/System;->out:Ljava/io/PrintStream;
    invoke-virtual {v0, v1}, Ljava/io/PrintStream;->println(I)V
    return-void
.end method
