"""Model-labelled names, in the forms that frameworks and people give them."""

GENERATED = """
:r0: :r1f: :Rqlb9: :R1H1: «r1b» «R2l7» _r_0_ _R_5ubav5tb_ :r5:-form-item radix-«r9»
radix-_r_2_-content-tab radix-12 headlessui-listbox-option-14 headlessui-dialog-panel-_r_k_
headlessui-switch-v-0-3 reka-dialog-v-4 mui-7 mui-p-83721-T-1 makeStyles-root-12 MuiButton-root-214
PrivateSwitchBase-input-4 jss7 css-1x2y3z css-qzvhfk css-1d3z3hw-MuiOutlinedInput-notchedOutline
e1tmtjq40 emotion-3 sc-AxjAm sc-ElvOmj sc-1f4d2a9b-0 Title-sc-1x9kq2p-0 kXyZab gZMQBo hUyqkl dPzLrT
fKbWqe iJqRsT bcCCNc styles_card__a8F2k Header_nav__Zx-9Q Home-module__title--3fK2a header___2Jx9a
_button_1k2j3_12 _3xK9zQ navbarLink_r8Xz _ngcontent-abc-c12 ng-tns-c57-3 mat-select-value-5
mat-mdc-checkbox-2-input cdk-describedby-message-ng-1-4 ngb-nav-3 data-v-7ba5bd90 v-0-2 input-v-14
svelte-xyz12a astro-J7PV25F6 ember4821 ext-comp-1009 gridview-1045-record-12 textfield-1021-inputEl
gwt-uid-203 form:j_idt17:name j_id_4k ctl00_MainContent_btnSave ctl00$Main$txtName yui-gen4 ui-id-9
dp1699999999 select2-country-result-x8k2-US select2-a1b2-container react-aria-3
react-aria8837261-:r2: mantine-4x8k2p9qz m_77c9d27d field-:r8: tabs-12--tab-0 chakra-modal-4
el-id-7391-22 rc_select_0 rc-tabs-1-tab-home id-9c1e4b7a-02de-4f6b-a1c3-5d7e9f0b2c4d tab-key-2-0
01ARZ3NDEKTSV4RRFFQ69G5FAV 01HQ3K5T8ZP9XW2M4N6R7YBCDE V1StGXR8_Z5jdHi6B-myT Uakgb_J5m9g-0JDMbcJqL
clh3am8x70000qwer5tyu9abc a3f9c2e 5f4dcc3b5aa765d61d8327deb882cf99 item-507f1f77bcf86cd799439011
edit-0 row_17 items[3].name id_form-0-title post-48213 order-3 user_1042 jsx-2947163892
downshift-0-item-3 pn_id_7 __BVID__42 dijit_form_Button_0 __button12 x1lliihq r-1awozwy tippy-4
Dropdown23
""".split()  # noqa: SIM905

WRITTEN = """
email main-nav signUpForm loginBtn txtFirstName ddlCountry chkAgree btnOK lblDOB phone2 line1
address-line-2 step-3 step2Form i18n-switcher a11y-menu k8s-cluster e2e-login b2b-pricing s3Bucket
ec2Instances 2fa-code sha256sum md5Hash base64Input ipv6Address h264-option mp3Player html5video
x509Certificate error-404 page404 banner-300x250 report-2024 v2-api covid19-info web3Wallet iso8601
utf-8 last-30-days XMLHttpRequest getElementByID parseURL userID iOSBanner myPDFViewer deadbeef
accede beefcafe defaced face2face react-root ng-app vue-app v-btn mat-button mat-form-field
mui-theme MuiButton-containedPrimary css-editor css-preview sc-header svelte-logo ember-view member1
remember radix-menu ant-btn-primary el-input__inner chakra-button mantine-Button-root lm-Widget
jp-Toolbar-item ui-datepicker select2-container block__element--modifier site_header__title
nav__item form:row:name loginForm:password user[email] mt-4 col-md-6 text-gray-500 w-1/2 md:px-8
bg-[#1da1f2] z-50 fa-2x benutzername passwortVergessen strasse_hausnummer rechnungsAdresse
mot-de-passe prénom contraseña wyszukiwarka przyciskWyslij käyttäjänimi отправить форма-входа 送信ボタン
用户名 로그인 αναζήτηση بحث yonghuMing zipCode cvv2 qrCodeImg SAVE_BUTTON __next
""".split()  # noqa: SIM905
