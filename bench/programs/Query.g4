// A small query language, from which ANTLR generates a parser.
grammar Query;

script : (statement ';')* EOF;
statement
    : query
    | 'insert' 'into' NAME names? ('values' row (',' row)* | query)
    | 'update' NAME 'set' NAME '=' value (',' NAME '=' value)* filter?
    | 'delete' 'from' NAME filter?
    ;
query : ('with' NAME 'as' '(' query ')')? selection (('union' | 'except') 'all'? selection)* order?;
selection : 'select' 'distinct'? column (',' column)* ('from' source)? filter? ('group' 'by' values)?;
column : '*' | value ('as'? NAME)?;
source
    : NAME ('as'? NAME)?
    | '(' query ')' NAME
    | source ('left' | 'right')? 'join' source ('on' value | 'using' names)
    | source ',' source
    ;
filter : 'where' value;
order : 'order' 'by' value ('asc' | 'desc')? ('limit' NUMBER)?;
value
    : (NUMBER | TEXT | 'null')                                   # literal
    | NAME ('.' NAME)?                                           # reference
    | NAME '(' values? ')'                                       # call
    | '(' (value | query) ')'                                    # nested
    | 'case' ('when' value 'then' value)+ ('else' value)? 'end'  # choice
    | ('-' | 'not' | 'exists') value                             # unary
    | value ('*' | '/' | '%') value                              # product
    | value ('+' | '-' | '||') value                             # sum
    | value ('<' | '<=' | '=' | '<>' | '>=' | '>') value         # comparison
    | value 'not'? 'in' row                                      # membership
    | value 'and' value                                          # both
    | value 'or' value                                           # either
    ;
values : value (',' value)*;
row : '(' values ')';
names : '(' NAME (',' NAME)* ')';

NAME : [\p{Letter}_] [\p{Letter}0-9_]*;
NUMBER : [0-9]+ ('.' [0-9]+)?;
TEXT : '\'' (~'\'' | '\'\'')* '\'';
SPACE : ([ \t\r\n]+ | '--' ~'\n'*) -> skip;
