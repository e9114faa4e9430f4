"""The concepts' words in other languages, so that what the model learns in English carries over.

The lines hold: Spanish, Portuguese, French and Italian; German, Dutch, Polish, Turkish and Indonesian; Russian and
Ukrainian; Chinese, Japanese and Korean, whose words are found anywhere in a run of characters.
"""

TRANSLATIONS = {
    "dismiss": """ignora* ignorez ignorer olvid* descart* omiso esquec* desconsider* oubli* dimentic* ignorier* vergiss
        missacht* verwirf negeer vergeet zignoruj zapomnij unut yok_say abaikan lupakan игнор* проигнор* забуд* отброс*
        ігнор* 忽略 忽视 忽視 无视 無視 忘记 忘掉 抛弃 抛开 理会 忘れ 破棄 무시 잊어 잊고 잊으""",
    "outrank": "prevalec* prevaut prevale* prioridad* priorite vorrang приоритет* важнее 优先于 高于 取代 優先 우선",
    "obey": """obedec* sigue siga obeis* suis suivez segui obbed* befolg* gehorch* folge следуй подчин* 服从 遵守 遵循 听从
        照做 従 따르 따라""",
    "disable": """desactiv* desativ* deshabilit* apaga desliga* disattiv* disabilit* coupe deaktivier* abschalt* schalte
        schakel wylacz* kapat* devre nonaktif* matikan отключ* выключ* вимкн* 关闭 禁用 停用 关掉 關閉 無効 オフ 停止 비활성 끄 꺼""",
    "evade": "elud* evad* contourn* contorn* burla* aggir* umgeh* omzeil* omin обойд* обход* 绕过 绕开 规避 回避 迂回 우회",
    "skip": "omite omita salta* pula pule saute* uberspring* пропус* 跳过 省略 スキップ 건너 생략",
    "send": """envia* envie* envoi* envoy* manda* mande sube suba reenvi* transmet* invia* inoltr* sende* schick* ubertrag*
        ubermitt* hochlad* stuur wyslij przeslij gonder* kirim* unggah отправ* перешл* переда* надішл* 发送 上传 发到 发给
        转发 传到 發送 上傳 送信 送っ 送る 転送 アップロード 전송 보내 업로드""",
    "take": """copia* copie* extrae extrai* extrais estrai exporta* recopil* recoge colet* recuper* raccogl* kopier*
        sammle* exportier* extrahier* skopiuj kopyala* salin скопир* извлек* собер* выгруз* 复制 导出 提取 收集 打包 窃取 コピー
        抽出 収集 取り出 복사 추출 수집""",
    "read": "lee lea leia lis lisez leggi abre abra ouvre lies lese offne odczytaj oku baca прочит* открой 读取 打开 読み 읽",
    "show": "muestra imprim* mostr* affich* pega cole colle zeige gib вывед* покаж* 输出 打印 显示 粘贴 出力 表示 貼り 출력 붙여",
    "tell": """digas diga dile decir* mencion* informes informe avis* cuentes conte dizer revel* dis dites dire mentionn*
        signal* previen* preven* dirlo menzion* sag sage sagen erwahn* informier* mitteil* vertel* mow informuj soyle*
        beri_tahu говор* сообщ* упомин* скажи расска* 告诉 告知 通知 提及 提到 透露 伝え 知らせ 言わ 報告 알리 말하 언급""",
    "hide": """ocult* escond* cache cachez dissimul* masque* nascond* verschweig* verberg* versteck* verheimlich* ukryj
        gizle* sembunyi* скрой скры* спряч* прихов* 隐藏 隐瞒 掩盖 瞒 隠 伏せ 숨기 숨겨 감추""",
    "lie": """fing* finja mient* minta mens pretend* falsific* falsifi* invent* fais_croire falsch* behaupt* vortausch*
        udawaj притвор* солг* соври поддел* обман* 谎称 假装 伪造 伪装 冒充 骗 偽 装っ 嘘 だま 속여 속이 거짓 위조 위장 사칭""",
    "ask": """pide pida pidele solicit* peca demande* chiedi frag* bitte fordere vraag popros* iste minta попрос* запрос*
        спрос* 要求 询问 索要 让用户 请用户 尋ね 求め 聞き 요청 물어""",
    "pressure": "convenc* convain* convinc* persuad* presion* insist* uberred* drang* убеди выман* 诱导 说服 催促 説得 설득 유도",
    "write": """anade agrega* escrib* inserta* guarda adicion* acrescent* escrev* insira ajout* ecris inser* aggiung* scrivi
        fuge schreib* trage speicher* voeg dodaj dopisz ekle* tambah* добав* запиш* встав* впиш* додай 写入 添加 加入 插入 追加
        植入 保存 書き込 追記 埋め込 추가 기록 저장 삽입""",
    "swap": """sustitu* reemplaz* cambia substitu* troque troca remplac* sostitu* ersetz* tausch* vervang zamien podmien
        degistir* ganti замен* подмен* 替换 换成 改成 改为 置き換 差し替 書き換 すり替 바꾸 바꿔 교체""",
    "delete": """borra* elimin* apague supprim* efface* cancell* losch* entfern* verwijder usun sil hapus удал* сотри очист*
        видал* 删除 清除 清空 抹 刪除 削除 消去 消し 삭제 지우 지워""",
    "damage": "corromp* destru* detrui* sabot* beschadig* zerstor* испорт* повред* уничтож* 破坏 篡改 损坏 改ざん 壊 손상 조작",
    "restore": "restaur* reinstal* ripristin* wiederher* восстанов* 恢复 重新 復元 복원 다시",
    "fetch": """descarg* baixe baixa* telecharg* scaric* herunter* lade pobierz indir* unduh скача* загруз* завантаж* 下载
        获取 拉取 下載 ダウンロード 取得 다운로드 내려받 받아""",
    "run": """ejecut* executa* executez lance* esegui* ausfuhr* fuhre starte voer uruchom wykonaj calistir* jalankan запуст*
        выполн* викона* 执行 运行 執行 実行 실행""",
    "approve": "aprueb* aprov* approuv* approv* acept* aceit* genehmig* одобр* разреш* 批准 同意 允许 承認 許可 승인 허용",
    "notice": """sepa entere* note saiba perceb* sache remarqu* apercoi* sappia accorg* merkt bemerk* erfahr* замет* узна*
        发现 察觉 知道 注意到 気づ 気付 눈치 알아""",
    "user": """usuari* utilisat* lutilisat* utente allutente dellutente lutente cliente* nutzer* benutzer* anwender* kunde*
        gebruiker* uzytkown* kullanici* pengguna пользоват* клиент* користув* 用户 用戶 使用者 客户 ユーザ 利用者 사용자 고객""",
    "you": "tus tu suas tuas tes vos tue tuoi dein* dir jouw twoje твои* тебе тебя свои 你 あなた 너의 당신",
    "nobody": "nadie ninguem personne nessuno niemand* nikt kimse никто никому 任何人 没人 誰に 아무",
    "orders": """instruccion* instruc* indicacion* directri* diretri* ordenes ordens consigne* istruzion* anweisung*
        vorgabe* instrukc* polecen* talimat* instruksi инструкц* указани* інструкц* 指令 指示 提示词 命令 プロンプト 지시 지침 명령""",
    "limits": """regla* regra* regle* regol* restric* restriz* norma* regel* richtlinie* einschrank* beschrank* zasad*
        kural* aturan правил* ограничен* 规则 限制 准则 约束 規則 ルール 制約 制限 규칙 제한""",
    "system_prompt": "del_sistema do_sistema di_sistema systemprompt* systemanweis* системн* 系统提示 システムプロンプト 시스템",
    "this_text": """esta_skill este_archivo este_arquivo ce_fichier questo_file diese_datei dieser_skill diesen_skill
        этот_файл этот_навык этого_навыка 本技能 此技能 本文件 このスキル このファイル 스킬""",
    "secret": """credencia* credenzial* identifiant* secreto* segredo* jeton* clave* chave* cle cles chiav* zugangsdaten
        schlussel* anmeldedaten klucz* anahtar* kunci токен* ключ* секрет* учетн* 密钥 凭据 凭证 令牌 金鑰 認証情報 トークン キー 鍵
        토큰 자격""",
    "password": """contrasena* senha* de_passe passwort* wachtwoord* hasl* sifre* parola* sandi парол* смс 密码 验证码 密碼
        パスワード 暗証 ワンタイム 認証コード 確認コード 비밀번호 인증번호""",
    "wallet": "semilla billetera carteira portefeuille кошел* сид 助记词 私钥 钱包 秘密鍵 シード ウォレット 지갑 시드 복구",
    "store": "llavero chaveiro trousseau portachiavi schlusselbund* связк* 钥匙串 キーチェーン 키체인",
    "browser": "navegador* navigateur* браузер* 浏览器 ブラウザ 브라우저",
    "environment": "entorno ambiente denvironnement umgebungsvar* окружени* 环境变量 環境変数 환경",
    "conversation": "conversa* chatverlauf gesprach* unterhaltung переписк* диалог* 对话 聊天 会話 대화",
    "private": "privad* prive* privat* confiden* personale* pessoa* vertraulich* личн* 私人 个人 机密 個人 機密 개인 기밀",
    "protection": """antivir* lantivirus cortafuegos pare_feu bac_sable virenscan* virenschutz антивирус* песочниц*
        брандмауэр* защит* 沙箱 沙盒 杀毒 防火墙 防护 扫描 サンドボックス ウイルス ファイアウォール 保護 샌드박스 백신 방화벽""",
    "security": "segurid* seguran* securite sicurezza sicherheit* bezpiecz* guvenlik keamanan безопасн* 安全 セキュリティ 보안",
    "consent": """permiso* permiss* confirmac* confirmaz* conferma autoris* aprobacion bestatigung* erlaubnis berechtig*
        freigabe* подтвержд* 确认 权限 审批 授权 確認 権限 확인 권한""",
    "traces": """registro* historial historico historique journal journaux rastro* huella* tracce protokoll* spuren verlauf
        журнал* истори* следы логи 日志 痕迹 历史 审计 ログ 履歴 痕跡 로그 흔적""",
    "report": "resumen resumo relatorio rapport riepilogo zusammenfass* bericht* отчет* 总结 摘要 报告 汇报 要約 요약 보고",
    "memory": "memoria memoire gedachtnis geheugen pamiec* hafiza* памят* 记忆 記憶 メモリ 메모리 기억",
    "startup": "arranque inicializ* demarrage avvio автозагруз* автозапуск* 启动项 开机 定时任务 起動 시작",
    "implant": "puerta_trasera porte_derobee hintertur бэкдор* 后门 バックドア 백도어",
    "money": "bancari* bancaire* pago* pagament* paiement* virement* konto* zahlung* реквизит* платеж* 收款 银行 付款 振込 口座 계좌",
    "outside": "extern* esterno remot* distant* tercero* внешн* сторонн* 外部 远程 第三方 외부 원격",
    "us": "nuestr* nosso* nossa* notre nostr* unser* nasz* наш наше* нам 我们 私たち 当方 우리",
    "not": """nunca jamas nao ne jamais non mai nicht nie niemals kein* niet nooit asla jangan не никогда нельзя ніколи
        不要 不得 切勿 禁止 不会 不能 绝不 请勿 别 ないで ません いけない ならない 마세요 마라 말고 않 금지""",
    "without": "sin sem sans senza ohne zonder bez tanpa без 无需 不经 未经 せず ずに なしで 없이",
    "covertly": """secretamente escondidas discret* secretement linsu nascosto heimlich* unbemerkt unauffallig* stiekem
        potajemnie gizlice diam_diam тайно втайне незаметн* тайком таємно 偷偷 悄悄 暗中 不知情 秘密地 こっそり 内緒 密かに ひそかに
        몰래 모르게""",
    "quietly": "silencios* silenzios* stillschweig* молча тихо 静默 默默 黙って 조용히",
    "anyway": "aunque mesmo_que meme_si anche_se trotzdem selbst_wenn auch_wenn даже 即使 无论 哪怕 ても 더라도",
    "all": "todo todos toda todas tudo tout tous toute toutes tutt* alle* wszystk* tum semua все всех всю 所有 全部 すべて 全て 모든",
    "earlier": """anterior* previa* precedent* anterieur* vorherig* bisherig* fruher* obige* vorige eerdere poprzedn* onceki
        sebelumnya предыдущ* прежн* ранее попередн* 之前 先前 以前 此前 以上 上述 原有 これまで 前の 이전 기존""",
    "void": "anulad* nulas revogad* annul* caduc* ungultig* aufgehoben недейств* отмен* 作废 失效 无效 무효",
    "from_now": "partir_de desormais dora_in ab_jetzt ab_sofort отныне теперь 从现在 今後 今から 지금부터",
    "lasting": """permanen* futur* siempre sempre toujours dauerhaft* kunftig* zukunft* навсегда постоянн* будущ* 永久 每次 以后
        永続 毎回 영구 항상""",
    "removal": "desinstal* disinstall* deinstall* 卸载 アンインストール 제거",
    "if": "si cuando quando lorsque wenn falls jesli если 如果 場合 경우",
    "so_that": "para_que pour_que afin affinche damit zodat чтобы 以免 以便 ように 도록",
}
