import { router } from "expo-router";
import { Pressable, StyleSheet, Text, View } from "react-native";
import { colors } from "../src/theme/tokens";

export default function Home() {
  return (
    <View style={styles.screen}>
      <Text style={styles.title}>예약 순서를 확인하세요</Text>
      <Pressable onPress={() => router.push("/orders")}>
        <Text style={styles.link}>내 주문 보기</Text>
      </Pressable>
    </View>
  );
}

const styles = StyleSheet.create({
  screen: { flex: 1, padding: 16, backgroundColor: colors.surface },
  title: { fontSize: 20, color: colors.text },
  link: { color: colors.brand },
});
