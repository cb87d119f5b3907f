package dev.plumbline.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            hr, board,                                                 # hr | board
            team=a,team=b                                              # team=a | team=b
            CN=HR, OU=Groups, DC=example                               # CN=HR,OU=Groups,DC=example
            board,CN=HR,CN=Users,DC=a,DC=b,CN=IT,OU=Groups,DC=a,staff  # board | CN=HR,CN=Users,DC=a,DC=b | CN=IT,OU=Groups,DC=a | staff
            cn=hr,o=acme,cn=it,o=acme                                  # cn=hr,o=acme | cn=it,o=acme
            CN=Sales\\, North,OU=Groups,DC=example                     # CN=Sales\\, North,OU=Groups,DC=example
            """)
    void commasPartNamesButNotThoseWithinAnLdapName(String text, String names) {
        assertThat(String.join(" | ", Groups.split(text))).isEqualTo(names);
    }

    @Test
    void aNameThatGrowsTooLongInLowerCaseIsRefusedAndNotDropped() {
        assertThatThrownBy(() -> Visibility.requireGroups(List.of("İ".repeat(200))))
                .hasMessageContaining("1 to 200");
    }

    @Test
    void namesThatAreWholeAreNeverJoined() {
        List<String> whole = List.of("ou=north,o=acme", "ou=south,o=acme");
        assertThat(Groups.rejoin(whole)).isEqualTo(whole);
    }
}
