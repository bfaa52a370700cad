package lxld.db;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlScriptTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            jdbc:sqlite:     | 2 | select [a;b], "c;", '\\'; select 2;; -- ;
            jdbc:mariadb:    | 2 | select 'a\\';', "b\\";", `c;`; select 1--1 # ;
            jdbc:mariadb:    | 2 | begin not atomic if a then begin b; end; end if; case when c then d; end case; end; select 1
            jdbc:mariadb:    | 2 | create trigger g before insert on t for each row if a then if b then c; end if; end if; select 1
            jdbc:mariadb:    | 3 | create table t (begin int, event int); select begin from t; select 1
            jdbc:mariadb:    | 2 | /*!40000 alter table t disable keys */; select 1
            jdbc:duckdb:     | 2 | select $a$ ; $$ $a$, e'\\';'; select 2
            jdbc:postgresql: | 1 | delete from a; delete from b
            jdbc:postgresql: | 2 | do $$ begin null; end $$; create index concurrently i on t (a)
            jdbc:virtuoso:   | 2 | create procedure p () { a; b; }; checkpoint
            cassandra://h    | 2 | begin batch insert a; insert b; apply batch; truncate t // ;
            jdbc:other:      | 1 | declare a int; begin b; end;
            """)
    void splitsOnlyBetweenStatements(String url, int expectedCount, String sql) {
        assertThat(new SqlScript(sql, url).getRequests()).hasSize(expectedCount);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            jdbc:postgresql: | true  | START TRANSACTION READ WRITE; delete from t -- ; commit
            jdbc:postgresql: | true  | begin; savepoint s; rollback to s
            jdbc:postgresql: | true  | begin; commit and chain
            jdbc:postgresql: | false | begin isolation level serializable; delete from t; end
            jdbc:postgresql: | false | do $$ begin; $$; select 'x; begin'
            jdbc:mariadb:    | true  | set autocommit = 0; delete from t
            jdbc:mariadb:    | false | set @@autocommit=0; delete from t; commit
            jdbc:sqlite:     | true  | savepoint a; savepoint b; release b
            jdbc:sqlite:     | false | savepoint a; delete from t; release savepoint a
            """)
    void detectsAnOpenTransaction(String url, boolean expected, String sql) {
        assertThat(new SqlScript(sql, url).leavesTransactionOpen()).isEqualTo(expected);
    }
}
