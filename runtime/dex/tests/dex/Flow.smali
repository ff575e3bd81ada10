.class LFlow;
.super Ljava/lang/Object;

.method static call(Ljava/lang/Object;J)Ljava/lang/Object;
    .registers 5
    const-string v0, "overwritten by the result"
    const-string v1, "kept"
    invoke-static {p0, p1, p2}, LFlow;->call(Ljava/lang/Object;J)Ljava/lang/Object; # 4
    move-result-object v0
    if-eq v0, v1, :same
    :same
    return-object v0
.end method

.method static caught(I)Ljava/lang/Object;
    .registers 2
    :try
    move v0, p0
    const-string v0, "seen by the handler"
    :covered
    invoke-static {p0}, LFlow;->caught(I)Ljava/lang/Object; # 3
    move-result-object v0
    move v0, p0 # 7: it cannot throw, so the handler never sees this int
    :end
    return-object v0
    :handler
    return-object v0 # 9
    .catchall {:covered .. :end} :handler
.end method

.method static merges(I)V
    .registers 105
    const/4 v0, 0
    const/4 v1, 0
    const/4 v2, 0
    const/4 v3, 1
    const/16 v100, 0
    if-eqz p0, :join
    const/4 v1, 5
    const-string v2, "reference or null"
    const-string v3, "reference or int"
    const-string v100, "in the second group"
    :join
    move-object v3, v3 # 15
    move-object/from16 v4, v100
    invoke-static {v0, v1, v2, v4}, LFlow;->use(IILjava/lang/Object;Ljava/lang/Object;)V
    return-void
.end method

.method static elements([[FLjava/lang/Object;)V
    .registers 6
    const/4 v0, 0
    aget-object v1, p0, v0
    aget v1, v1, v0 # 3
    :try
    instance-of v2, p1, [D
    :end
    if-eqz v2, :other
    aget-wide v2, p1, v0 # 9
    :other
    check-cast p1, [J
    aget-wide v2, p1, v0 # 13
    aget v0, v0, v0 # 15
    :handler
    return-void
    .catchall {:try .. :end} :handler
.end method

.method static testedAsOthers([F[D)V
    .registers 4
    const/4 v0, 0
    instance-of v1, p0, [I
    if-eqz v1, :floats
    nop
    :floats
    aget v1, p0, v0 # 6
    instance-of v1, p1, [[D
    if-nez v1, :doubles
    nop
    :doubles
    aget-wide v0, p1, v0 # 13
    return-void
.end method

.method static runsOff()V
    .registers 1
    const/4 v0, 0
.end method

.method static pairPastFrame()V
    .registers 1
    const-wide/16 v0, 0
    return-void
.end method

.method static deadEnd()V
    .registers 1
    return-void
    throw v0 # 1
    nop
.end method
